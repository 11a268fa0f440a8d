// What a plug-in of another version answers.
extern "C" const void* lowp_gpu_plugin(const char* /*interface*/, const void* /*library*/) {
  return nullptr;
}
