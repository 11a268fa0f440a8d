<abi-corpus version="2.1" soname="liblowp.so.1">
  <elf-variable-symbols>
    <elf-symbol name="constant_LOWP_BACKEND_AUTO" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_BACKEND_CPU" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_BACKEND_CUDA" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_BACKEND_DEFAULT" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_BACKEND_HIP" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_CPU_TARGET_AVX2" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_CPU_TARGET_AVX512" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_CPU_TARGET_AVX512_VBMI" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_CPU_TARGET_DEFAULT" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_CPU_TARGET_NEON" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_CPU_TARGET_SSE2" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_CPU_TARGET_SVE" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_CURRENT_DEVICE" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ERROR_BACKEND_UNAVAILABLE" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ERROR_DEVICE" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ERROR_INVALID_ARGUMENT" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ERROR_OUT_OF_MEMORY" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ERROR_UNSUPPORTED" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FLAG_STREAM" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_BFLOAT16" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT16" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT32" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT4_E2M1FN" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT4_E2M1FN_PACKED" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT64" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT6_E2M3FN" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT6_E2M3FN_PACKED" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT6_E3M2FN" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT6_E3M2FN_PACKED" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT8_E4M3FN" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT8_E4M3FNUZ" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT8_E5M2" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT8_E5M2FNUZ" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FORMAT_FLOAT8_E8M0FNU" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FP8_FAMILY_FNUZ" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FP8_FAMILY_NONE" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_FP8_FAMILY_OCP" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_MAX_RANK" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_MEMORY_DETECT" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_MEMORY_DEVICE" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_MEMORY_HOST" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_MX_CEIL" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_MX_EVEN" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_MX_FLOOR" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_MX_RCEIL" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_OVERFLOW_DEFAULT" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_OVERFLOW_NONFINITE" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_OVERFLOW_SATURATE" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ROUND_DEFAULT" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ROUND_DOWN" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ROUND_NEAREST_AWAY" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ROUND_NEAREST_EVEN" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ROUND_STOCHASTIC" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ROUND_TOWARD_ZERO" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_ROUND_UP" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_SCALES_PLAIN" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_SCALES_SWIZZLED" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_SUCCESS" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_SUPPLY_SCALES" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="constant_LOWP_SUPPLY_TENSOR_SCALE" size="4" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_abs_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_amax_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_backend_name_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_bfloat16_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_bfloat16_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_bfloat16_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_buffer_size_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_convert_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_convert_list_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_convert_strided_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_cpu_target_available_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_cpu_target_name_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_dequantize_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float16_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float16_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float16_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float4_e2m1fn_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float4_e2m1fn_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float4_e2m1fn_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float6_e2m3fn_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float6_e2m3fn_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float6_e2m3fn_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float6_e3m2fn_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float6_e3m2fn_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float6_e3m2fn_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e4m3fn_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e4m3fn_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e4m3fn_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e4m3fnuz_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e4m3fnuz_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e4m3fnuz_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e5m2_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e5m2_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e5m2_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e5m2fnuz_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e5m2fnuz_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e5m2fnuz_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e8m0fnu_from_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e8m0fnu_to_float_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float8_e8m0fnu_value_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_bfloat16_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_float16_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_float4_e2m1fn_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_float6_e2m3fn_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_float6_e3m2fn_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_float8_e4m3fn_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_float8_e4m3fnuz_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_float8_e5m2_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_float8_e5m2fnuz_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_float_to_float8_e8m0fnu_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_format_from_name_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_get_cpu_defaults_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_get_device_count_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_get_device_info_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_get_format_info_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_get_gpu_threshold_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_get_quantized_sizes_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_gpu_init_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_last_error_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_negate_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_quantize_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_reencode_as_fnuz_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_scheme_from_name_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_status_string_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
    <elf-symbol name="lowp_version_in_LOWP_1" size="8" type="object-type" binding="global-binding" visibility="default-visibility" is-defined="yes" />
  </elf-variable-symbols>
  <abi-instr address-size="64" path="interface.c" language="LANG_C11">
    <type-decl name="bool" size-in-bits="8" id="c894953d" />
    <type-decl name="char" size-in-bits="8" id="a84c031d" />
    <type-decl name="double" size-in-bits="64" id="a0eb0f08" />
    <enum-decl name="type_of_LOWP_BACKEND_AUTO" id="4b2881e2">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_BACKEND_AUTO" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_BACKEND_CPU" id="1c7feead">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_BACKEND_CPU" value="2" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_BACKEND_CUDA" id="87c4172a">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_BACKEND_CUDA" value="3" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_BACKEND_DEFAULT" id="7d87981a">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_BACKEND_DEFAULT" value="0" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_BACKEND_HIP" id="4b9c989a">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_BACKEND_HIP" value="4" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_CPU_TARGET_AVX2" id="6da5c876">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_CPU_TARGET_AVX2" value="2" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_CPU_TARGET_AVX512" id="13fd1e98">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_CPU_TARGET_AVX512" value="3" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_CPU_TARGET_AVX512_VBMI" id="725f34c7">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_CPU_TARGET_AVX512_VBMI" value="4" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_CPU_TARGET_DEFAULT" id="4ec44ddc">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_CPU_TARGET_DEFAULT" value="0" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_CPU_TARGET_NEON" id="c2f8a8e7">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_CPU_TARGET_NEON" value="5" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_CPU_TARGET_SSE2" id="a409423a">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_CPU_TARGET_SSE2" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_CPU_TARGET_SVE" id="1892bd0d">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_CPU_TARGET_SVE" value="6" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_CURRENT_DEVICE" id="6adc7d5c">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_CURRENT_DEVICE" value="-1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ERROR_BACKEND_UNAVAILABLE" id="ccdb0f00">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ERROR_BACKEND_UNAVAILABLE" value="3" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ERROR_DEVICE" id="c57390ed">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ERROR_DEVICE" value="4" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ERROR_INVALID_ARGUMENT" id="e4b8e7e0">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ERROR_INVALID_ARGUMENT" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ERROR_OUT_OF_MEMORY" id="43108567">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ERROR_OUT_OF_MEMORY" value="5" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ERROR_UNSUPPORTED" id="ebf8398e">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ERROR_UNSUPPORTED" value="2" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FLAG_STREAM" id="e1c6b4ab">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FLAG_STREAM" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_BFLOAT16" id="5ccd4f0b">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_BFLOAT16" value="4" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT16" id="8487755d">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT16" value="3" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT32" id="7082d8b3">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT32" value="2" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT4_E2M1FN" id="5a37b5aa">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT4_E2M1FN" value="12" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT4_E2M1FN_PACKED" id="e16cfa1b">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT4_E2M1FN_PACKED" value="15" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT64" id="008a7728">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT64" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT6_E2M3FN" id="c95f13fe">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT6_E2M3FN" value="10" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT6_E2M3FN_PACKED" id="19fcb46f">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT6_E2M3FN_PACKED" value="13" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT6_E3M2FN" id="d0b7ed62">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT6_E3M2FN" value="11" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT6_E3M2FN_PACKED" id="be243383">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT6_E3M2FN_PACKED" value="14" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT8_E4M3FN" id="d54a50fe">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT8_E4M3FN" value="5" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT8_E4M3FNUZ" id="2342ef71">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT8_E4M3FNUZ" value="6" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT8_E5M2" id="41c199ce">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT8_E5M2" value="7" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT8_E5M2FNUZ" id="f978e1dd">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT8_E5M2FNUZ" value="8" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FORMAT_FLOAT8_E8M0FNU" id="ffbd274a">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FORMAT_FLOAT8_E8M0FNU" value="9" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FP8_FAMILY_FNUZ" id="18cf85f7">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FP8_FAMILY_FNUZ" value="2" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FP8_FAMILY_NONE" id="8f1f0d96">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FP8_FAMILY_NONE" value="0" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_FP8_FAMILY_OCP" id="77178232">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_FP8_FAMILY_OCP" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_MAX_RANK" id="f1b998c5">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_MAX_RANK" value="16" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_MEMORY_DETECT" id="79dc50e7">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_MEMORY_DETECT" value="0" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_MEMORY_DEVICE" id="a838a6b2">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_MEMORY_DEVICE" value="2" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_MEMORY_HOST" id="ebeb356a">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_MEMORY_HOST" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_MX_CEIL" id="ac92cdf7">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_MX_CEIL" value="2" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_MX_EVEN" id="796376ce">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_MX_EVEN" value="3" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_MX_FLOOR" id="0a8887bc">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_MX_FLOOR" value="0" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_MX_RCEIL" id="336fb771">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_MX_RCEIL" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_OVERFLOW_DEFAULT" id="485a3460">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_OVERFLOW_DEFAULT" value="0" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_OVERFLOW_NONFINITE" id="0ffb4d95">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_OVERFLOW_NONFINITE" value="2" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_OVERFLOW_SATURATE" id="b1069b76">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_OVERFLOW_SATURATE" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ROUND_DEFAULT" id="af756ab2">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ROUND_DEFAULT" value="0" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ROUND_DOWN" id="07f8eff1">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ROUND_DOWN" value="5" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ROUND_NEAREST_AWAY" id="b2b6d234">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ROUND_NEAREST_AWAY" value="2" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ROUND_NEAREST_EVEN" id="7b426322">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ROUND_NEAREST_EVEN" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ROUND_STOCHASTIC" id="81c77a94">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ROUND_STOCHASTIC" value="6" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ROUND_TOWARD_ZERO" id="4330d151">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ROUND_TOWARD_ZERO" value="3" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_ROUND_UP" id="bcbd3044">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_ROUND_UP" value="4" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_SCALES_PLAIN" id="292ea8dc">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_SCALES_PLAIN" value="0" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_SCALES_SWIZZLED" id="92d498a6">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_SCALES_SWIZZLED" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_SUCCESS" id="1625d79f">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_SUCCESS" value="0" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_SUPPLY_SCALES" id="078ba9eb">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_SUPPLY_SCALES" value="1" />
    </enum-decl>
    <enum-decl name="type_of_LOWP_SUPPLY_TENSOR_SCALE" id="e9418710">
      <underlying-type type-id="9cac1fee" />
      <enumerator name="value_of_LOWP_SUPPLY_TENSOR_SCALE" value="2" />
    </enum-decl>
    <type-decl name="float" size-in-bits="32" id="a6c45d85" />
    <type-decl name="int" size-in-bits="32" id="95e97e5e" />
    <type-decl name="long int" size-in-bits="64" id="95e97e5f" />
    <class-decl name="lowp_bfloat16" size-in-bits="16" is-struct="yes" visibility="default" id="7fa138f7">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="149c6638" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_device_info" size-in-bits="256" is-struct="yes" visibility="default" id="3249d56f">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="architecture" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="memory_bytes" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="backend" type-id="7c9bc46d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="fp8_family" type-id="73a94ef4" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_float16" size-in-bits="16" is-struct="yes" visibility="default" id="dff503f1">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="149c6638" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_float4_e2m1fn" size-in-bits="8" is-struct="yes" visibility="default" id="3d1c7c06">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="b96825af" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_float6_e2m3fn" size-in-bits="8" is-struct="yes" visibility="default" id="c9e53e9a">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="b96825af" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_float6_e3m2fn" size-in-bits="8" is-struct="yes" visibility="default" id="c32bfeee">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="b96825af" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_float8_e4m3fn" size-in-bits="8" is-struct="yes" visibility="default" id="c185be8a">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="b96825af" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_float8_e4m3fnuz" size-in-bits="8" is-struct="yes" visibility="default" id="1ede5535">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="b96825af" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_float8_e5m2" size-in-bits="8" is-struct="yes" visibility="default" id="7fd596ca">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="b96825af" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_float8_e5m2fnuz" size-in-bits="8" is-struct="yes" visibility="default" id="582350d1">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="b96825af" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_float8_e8m0fnu" size-in-bits="8" is-struct="yes" visibility="default" id="371faabe">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="data" type-id="b96825af" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_format_info" size-in-bits="512" is-struct="yes" visibility="default" id="3b13806c">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="name" type-id="80f4b756" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="bits" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="storage_bits" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="exponent_bits" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="160">
        <var-decl name="mantissa_bits" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="bias" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="224">
        <var-decl name="has_sign" type-id="c894953d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="232">
        <var-decl name="has_negative_zero" type-id="c894953d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="240">
        <var-decl name="has_infinity" type-id="c894953d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="248">
        <var-decl name="has_nan" type-id="c894953d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="max" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="min_normal" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="min_positive" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="epsilon" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_list_item" size-in-bits="192" is-struct="yes" visibility="default" id="3da5373a">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="src" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="dst" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="count" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_options" size-in-bits="768" is-struct="yes" visibility="default" id="cd17c242">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="rounding" type-id="756e6553" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="overflow" type-id="e75abbe5" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="threads" type-id="3ff5601b" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="seed" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="first_index" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="backend" type-id="7c9bc46d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="cpu_target" type-id="6362dd05" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="memory" type-id="c554eee8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="352">
        <var-decl name="flags" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="384">
        <var-decl name="stream" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="448">
        <var-decl name="gpu_threshold" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="512">
        <var-decl name="parallel_for" type-id="b52837e0" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="576">
        <var-decl name="parallel_context" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="640">
        <var-decl name="ran_on" type-id="6ef22412" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="704">
        <var-decl name="statistics" type-id="9b8be997" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_quantized" size-in-bits="384" is-struct="yes" visibility="default" id="e86eaea9">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="rows" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="cols" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="data" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="row_bytes" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="scales" type-id="eaa32e2f" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="tensor_scale" type-id="361f7a7d" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_quantized_sizes" size-in-bits="320" is-struct="yes" visibility="default" id="e47fdc68">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="row_bytes" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="data_bytes" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="scale_rows" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="scale_cols" type-id="b59d7dce" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="scale_bytes" type-id="b59d7dce" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_scheme" size-in-bits="384" is-struct="yes" visibility="default" id="f54003cb">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="size" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="32">
        <var-decl name="element" type-id="9dfc0ab8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="scale" type-id="9dfc0ab8" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="96">
        <var-decl name="rule" type-id="7ff4a9c1" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="block_rows" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="block_cols" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="256">
        <var-decl name="layout" type-id="90d72af6" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="288">
        <var-decl name="flags" type-id="8f92235e" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="320">
        <var-decl name="element_max" type-id="a0eb0f08" visibility="default" />
      </data-member>
    </class-decl>
    <class-decl name="lowp_statistics" size-in-bits="256" is-struct="yes" visibility="default" id="e1e5458f">
      <data-member access="public" layout-offset-in-bits="0">
        <var-decl name="largest_magnitude" type-id="a0eb0f08" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="64">
        <var-decl name="overflows" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="128">
        <var-decl name="nans" type-id="9c313c2d" visibility="default" />
      </data-member>
      <data-member access="public" layout-offset-in-bits="192">
        <var-decl name="flushed_to_zero" type-id="9c313c2d" visibility="default" />
      </data-member>
    </class-decl>
    <typedef-decl name="__int32_t" type-id="95e97e5e" id="33f57a65" />
    <typedef-decl name="__uint16_t" type-id="f0981eeb" id="253c2d2a" />
    <typedef-decl name="__uint32_t" type-id="f0981eec" id="62f1140c" />
    <typedef-decl name="__uint64_t" type-id="f0981eed" id="8910171f" />
    <typedef-decl name="__uint8_t" type-id="002ac4a6" id="c51d6389" />
    <typedef-decl name="int32_t" type-id="33f57a65" id="3ff5601b" />
    <typedef-decl name="lowp_backend" type-id="3ff5601b" id="7c9bc46d" />
    <typedef-decl name="lowp_bfloat16" type-id="7fa138f7" id="07cbdb30" />
    <typedef-decl name="lowp_cpu_target" type-id="3ff5601b" id="6362dd05" />
    <typedef-decl name="lowp_device_info" type-id="3249d56f" id="2cd4c9ce" />
    <typedef-decl name="lowp_float16" type-id="dff503f1" id="cd8e4d38" />
    <typedef-decl name="lowp_float4_e2m1fn" type-id="3d1c7c06" id="292f706f" />
    <typedef-decl name="lowp_float6_e2m3fn" type-id="c9e53e9a" id="0c5b33bf" />
    <typedef-decl name="lowp_float6_e3m2fn" type-id="c32bfeee" id="990c7203" />
    <typedef-decl name="lowp_float8_e4m3fn" type-id="c185be8a" id="02045f3b" />
    <typedef-decl name="lowp_float8_e4m3fnuz" type-id="1ede5535" id="21d21a10" />
    <typedef-decl name="lowp_float8_e5m2" type-id="7fd596ca" id="9785ba3f" />
    <typedef-decl name="lowp_float8_e5m2fnuz" type-id="582350d1" id="758f1abc" />
    <typedef-decl name="lowp_float8_e8m0fnu" type-id="371faabe" id="a078cd21" />
    <typedef-decl name="lowp_format" type-id="3ff5601b" id="9dfc0ab8" />
    <typedef-decl name="lowp_format_info" type-id="3b13806c" id="cbb29de5" />
    <typedef-decl name="lowp_fp8_family" type-id="3ff5601b" id="73a94ef4" />
    <typedef-decl name="lowp_list_item" type-id="3da5373a" id="979992c7" />
    <typedef-decl name="lowp_memory" type-id="3ff5601b" id="c554eee8" />
    <typedef-decl name="lowp_mx_rule" type-id="3ff5601b" id="7ff4a9c1" />
    <typedef-decl name="lowp_options" type-id="cd17c242" id="6e9619cb" />
    <typedef-decl name="lowp_overflow" type-id="3ff5601b" id="e75abbe5" />
    <typedef-decl name="lowp_parallel_for" type-id="5ca57221" id="b52837e0" />
    <typedef-decl name="lowp_quantized" type-id="e86eaea9" id="a0abf634" />
    <typedef-decl name="lowp_quantized_sizes" type-id="e47fdc68" id="bb757f09" />
    <typedef-decl name="lowp_rounding" type-id="3ff5601b" id="756e6553" />
    <typedef-decl name="lowp_scale_layout" type-id="3ff5601b" id="90d72af6" />
    <typedef-decl name="lowp_scheme" type-id="f54003cb" id="3c3bd9bc" />
    <typedef-decl name="lowp_statistics" type-id="e1e5458f" id="993770ac" />
    <typedef-decl name="lowp_status" type-id="3ff5601b" id="e4d61079" />
    <typedef-decl name="ptrdiff_t" type-id="95e97e5f" id="fc84bffe" />
    <typedef-decl name="size_t" type-id="f0981eed" id="b59d7dce" />
    <typedef-decl name="uint16_t" type-id="253c2d2a" id="149c6638" />
    <typedef-decl name="uint32_t" type-id="62f1140c" id="8f92235e" />
    <typedef-decl name="uint64_t" type-id="8910171f" id="9c313c2d" />
    <typedef-decl name="uint8_t" type-id="c51d6389" id="b96825af" />
    <type-decl name="unnamed-enum-underlying-type-32" is-anonymous="yes" size-in-bits="32" alignment-in-bits="32" id="9cac1fee" />
    <type-decl name="unsigned char" size-in-bits="8" id="002ac4a6" />
    <type-decl name="unsigned int" size-in-bits="32" id="f0981eec" />
    <type-decl name="unsigned long int" size-in-bits="64" id="f0981eed" />
    <type-decl name="unsigned short int" size-in-bits="16" id="f0981eeb" />
    <pointer-type-def type-id="650ab529" size-in-bits="64" id="eecade95" />
    <qualified-type-def type-id="a84c031d" const="yes" id="9b45d938" />
    <pointer-type-def type-id="9b45d938" size-in-bits="64" id="80f4b756" />
    <pointer-type-def type-id="403dbc71" size-in-bits="64" id="e5f872ed" />
    <pointer-type-def type-id="cacf0f16" size-in-bits="64" id="36b5e028" />
    <qualified-type-def type-id="a6c45d85" const="yes" id="73f3791e" />
    <pointer-type-def type-id="73f3791e" size-in-bits="64" id="bc47ccdc" />
    <qualified-type-def type-id="07cbdb30" const="yes" id="90991fa0" />
    <pointer-type-def type-id="90991fa0" size-in-bits="64" id="2b0ca63e" />
    <qualified-type-def type-id="2cd4c9ce" const="yes" id="3125493e" />
    <pointer-type-def type-id="3125493e" size-in-bits="64" id="71b20a7c" />
    <pointer-type-def type-id="71b20a7c" size-in-bits="64" id="51464562" />
    <qualified-type-def type-id="cd8e4d38" const="yes" id="621a0a88" />
    <pointer-type-def type-id="621a0a88" size-in-bits="64" id="10febd06" />
    <qualified-type-def type-id="292f706f" const="yes" id="78e9e23f" />
    <pointer-type-def type-id="78e9e23f" size-in-bits="64" id="6d2ee70f" />
    <qualified-type-def type-id="0c5b33bf" const="yes" id="7cf55c8f" />
    <pointer-type-def type-id="7cf55c8f" size-in-bits="64" id="5b40d7bf" />
    <qualified-type-def type-id="990c7203" const="yes" id="3fd46fd3" />
    <pointer-type-def type-id="3fd46fd3" size-in-bits="64" id="746c44fb" />
    <qualified-type-def type-id="02045f3b" const="yes" id="2629268b" />
    <pointer-type-def type-id="2629268b" size-in-bits="64" id="b3c7cf73" />
    <qualified-type-def type-id="21d21a10" const="yes" id="0b71aee0" />
    <pointer-type-def type-id="0b71aee0" size-in-bits="64" id="cdf627fe" />
    <qualified-type-def type-id="9785ba3f" const="yes" id="695cd6cf" />
    <pointer-type-def type-id="695cd6cf" size-in-bits="64" id="c2264a7f" />
    <qualified-type-def type-id="758f1abc" const="yes" id="5102f80c" />
    <pointer-type-def type-id="5102f80c" size-in-bits="64" id="adaca3d2" />
    <qualified-type-def type-id="a078cd21" const="yes" id="a2bc1971" />
    <pointer-type-def type-id="a2bc1971" size-in-bits="64" id="891bea41" />
    <qualified-type-def type-id="cbb29de5" const="yes" id="e578aaf5" />
    <pointer-type-def type-id="e578aaf5" size-in-bits="64" id="1bf4fd0d" />
    <pointer-type-def type-id="ac778c61" size-in-bits="64" id="2ccc2b65" />
    <qualified-type-def type-id="979992c7" const="yes" id="a06601f7" />
    <pointer-type-def type-id="a06601f7" size-in-bits="64" id="5d94eee7" />
    <qualified-type-def type-id="6e9619cb" const="yes" id="cf9f1fdb" />
    <pointer-type-def type-id="cf9f1fdb" size-in-bits="64" id="c87f4863" />
    <qualified-type-def type-id="a0abf634" const="yes" id="6f03bbe4" />
    <pointer-type-def type-id="6f03bbe4" size-in-bits="64" id="90e0a54a" />
    <qualified-type-def type-id="3c3bd9bc" const="yes" id="7a6b8dac" />
    <pointer-type-def type-id="7a6b8dac" size-in-bits="64" id="3d4fc9f2" />
    <qualified-type-def type-id="fc84bffe" const="yes" id="ba5c718e" />
    <pointer-type-def type-id="ba5c718e" size-in-bits="64" id="0386e52c" />
    <qualified-type-def type-id="b59d7dce" const="yes" id="d0fa5dde" />
    <pointer-type-def type-id="d0fa5dde" size-in-bits="64" id="ee21e71c" />
    <pointer-type-def type-id="427f3a86" size-in-bits="64" id="4ebb6200" />
    <pointer-type-def type-id="eceec73c" size-in-bits="64" id="39915236" />
    <pointer-type-def type-id="fd8fc659" size-in-bits="64" id="eb2a8825" />
    <pointer-type-def type-id="a5337555" size-in-bits="64" id="e4fc5dc9" />
    <pointer-type-def type-id="62816531" size-in-bits="64" id="2ea4ac2d" />
    <pointer-type-def type-id="19340cd5" size-in-bits="64" id="1cf124b9" />
    <pointer-type-def type-id="32e43728" size-in-bits="64" id="f6c9d34a" />
    <pointer-type-def type-id="bcfaf405" size-in-bits="64" id="f4bda5f9" />
    <pointer-type-def type-id="0c3dccbc" size-in-bits="64" id="059a1516" />
    <pointer-type-def type-id="1b7e5b99" size-in-bits="64" id="fcc9833d" />
    <pointer-type-def type-id="a6c45d85" size-in-bits="64" id="361f7a7d" />
    <pointer-type-def type-id="3ff5601b" size-in-bits="64" id="4aafb922" />
    <pointer-type-def type-id="7c9bc46d" size-in-bits="64" id="6ef22412" />
    <pointer-type-def type-id="07cbdb30" size-in-bits="64" id="7a7d09bf" />
    <pointer-type-def type-id="6362dd05" size-in-bits="64" id="a201c614" />
    <pointer-type-def type-id="cd8e4d38" size-in-bits="64" id="6125b2c9" />
    <pointer-type-def type-id="292f706f" size-in-bits="64" id="1f3016dc" />
    <pointer-type-def type-id="0c5b33bf" size-in-bits="64" id="9d252328" />
    <pointer-type-def type-id="990c7203" size-in-bits="64" id="c90763e4" />
    <pointer-type-def type-id="02045f3b" size-in-bits="64" id="265f4208" />
    <pointer-type-def type-id="21d21a10" size-in-bits="64" id="e6c944c5" />
    <pointer-type-def type-id="9785ba3f" size-in-bits="64" id="40a2e458" />
    <pointer-type-def type-id="758f1abc" size-in-bits="64" id="d3b29899" />
    <pointer-type-def type-id="a078cd21" size-in-bits="64" id="303cc244" />
    <pointer-type-def type-id="9dfc0ab8" size-in-bits="64" id="285d1777" />
    <pointer-type-def type-id="bb757f09" size-in-bits="64" id="c1b38b6e" />
    <pointer-type-def type-id="3c3bd9bc" size-in-bits="64" id="3ffefaeb" />
    <pointer-type-def type-id="993770ac" size-in-bits="64" id="9b8be997" />
    <pointer-type-def type-id="b59d7dce" size-in-bits="64" id="78c01427" />
    <pointer-type-def type-id="a461368a" size-in-bits="64" id="e23e9f0c" />
    <pointer-type-def type-id="a2728328" size-in-bits="64" id="36a5045a" />
    <pointer-type-def type-id="d5161fef" size-in-bits="64" id="0860c22b" />
    <pointer-type-def type-id="7069ab03" size-in-bits="64" id="d3f620c7" />
    <pointer-type-def type-id="e96accc7" size-in-bits="64" id="c1bb6a93" />
    <pointer-type-def type-id="0a868d73" size-in-bits="64" id="34d979f7" />
    <pointer-type-def type-id="6534ed1c" size-in-bits="64" id="d3284c06" />
    <pointer-type-def type-id="b16b9b73" size-in-bits="64" id="aab34037" />
    <pointer-type-def type-id="33ea3698" size-in-bits="64" id="d85ce63a" />
    <pointer-type-def type-id="fc3c8c1f" size-in-bits="64" id="a85e7123" />
    <pointer-type-def type-id="a4dbf2dc" size-in-bits="64" id="f5051b8e" />
    <pointer-type-def type-id="8ebaf6f4" size-in-bits="64" id="348811ce" />
    <pointer-type-def type-id="fb63d6da" size-in-bits="64" id="3aee27f4" />
    <pointer-type-def type-id="2fa45640" size-in-bits="64" id="e895f1da" />
    <pointer-type-def type-id="cf63b18b" size-in-bits="64" id="9fa8bcf7" />
    <pointer-type-def type-id="b9437baf" size-in-bits="64" id="d636ae03" />
    <pointer-type-def type-id="be91c743" size-in-bits="64" id="e5b800ff" />
    <pointer-type-def type-id="6e1fe9cf" size-in-bits="64" id="42386383" />
    <pointer-type-def type-id="b108c254" size-in-bits="64" id="806c9246" />
    <pointer-type-def type-id="f08689b7" size-in-bits="64" id="55bcfeab" />
    <pointer-type-def type-id="814ea360" size-in-bits="64" id="4e49e75a" />
    <pointer-type-def type-id="d2272f7b" size-in-bits="64" id="c9cd0aef" />
    <pointer-type-def type-id="6b55636e" size-in-bits="64" id="cfc57030" />
    <pointer-type-def type-id="b6b60f3c" size-in-bits="64" id="cb45d27e" />
    <pointer-type-def type-id="0980d74f" size-in-bits="64" id="6cd27433" />
    <pointer-type-def type-id="de2b5f1b" size-in-bits="64" id="9fe68a27" />
    <pointer-type-def type-id="9aeaa547" size-in-bits="64" id="8bcd1fbb" />
    <pointer-type-def type-id="098a7dbb" size-in-bits="64" id="73fd3db7" />
    <pointer-type-def type-id="3aa4f198" size-in-bits="64" id="46313f42" />
    <pointer-type-def type-id="4ee18a23" size-in-bits="64" id="8a40c46f" />
    <pointer-type-def type-id="39e4fddc" size-in-bits="64" id="356cf20e" />
    <pointer-type-def type-id="d76573df" size-in-bits="64" id="5cb67a3b" />
    <pointer-type-def type-id="e84b9595" size-in-bits="64" id="e8688f11" />
    <pointer-type-def type-id="1ab5d908" size-in-bits="64" id="53950942" />
    <pointer-type-def type-id="68364d84" size-in-bits="64" id="49a5a766" />
    <pointer-type-def type-id="6f82ce65" size-in-bits="64" id="688c98a9" />
    <pointer-type-def type-id="57a28d8b" size-in-bits="64" id="50b8ab1f" />
    <pointer-type-def type-id="eaf5d51b" size-in-bits="64" id="0da92157" />
    <pointer-type-def type-id="5cd1f23b" size-in-bits="64" id="ba83cbff" />
    <pointer-type-def type-id="a7855572" size-in-bits="64" id="8c9d94c4" />
    <pointer-type-def type-id="0fd02148" size-in-bits="64" id="78aa83a2" />
    <pointer-type-def type-id="b022e9a2" size-in-bits="64" id="fac7cf24" />
    <pointer-type-def type-id="05b45479" size-in-bits="64" id="f77081cd" />
    <pointer-type-def type-id="c6a830a6" size-in-bits="64" id="ea624ec0" />
    <pointer-type-def type-id="c1bb4212" size-in-bits="64" id="0df67de4" />
    <pointer-type-def type-id="04274753" size-in-bits="64" id="cf26b177" />
    <pointer-type-def type-id="ba390eb6" size-in-bits="64" id="addf7570" />
    <pointer-type-def type-id="9c313c2d" size-in-bits="64" id="5d6479ae" />
    <pointer-type-def type-id="609191f2" size-in-bits="64" id="76794904" />
    <pointer-type-def type-id="550a35bd" size-in-bits="64" id="5ca57221" />
    <pointer-type-def type-id="48b5725f" size-in-bits="64" id="eaa32e2f" />
    <type-decl name="void" id="48b5725f" />
    <var-decl name="constant_LOWP_BACKEND_AUTO" type-id="4b2881e2" mangled-name="constant_LOWP_BACKEND_AUTO" visibility="default" elf-symbol-id="constant_LOWP_BACKEND_AUTO" />
    <var-decl name="constant_LOWP_BACKEND_CPU" type-id="1c7feead" mangled-name="constant_LOWP_BACKEND_CPU" visibility="default" elf-symbol-id="constant_LOWP_BACKEND_CPU" />
    <var-decl name="constant_LOWP_BACKEND_CUDA" type-id="87c4172a" mangled-name="constant_LOWP_BACKEND_CUDA" visibility="default" elf-symbol-id="constant_LOWP_BACKEND_CUDA" />
    <var-decl name="constant_LOWP_BACKEND_DEFAULT" type-id="7d87981a" mangled-name="constant_LOWP_BACKEND_DEFAULT" visibility="default" elf-symbol-id="constant_LOWP_BACKEND_DEFAULT" />
    <var-decl name="constant_LOWP_BACKEND_HIP" type-id="4b9c989a" mangled-name="constant_LOWP_BACKEND_HIP" visibility="default" elf-symbol-id="constant_LOWP_BACKEND_HIP" />
    <var-decl name="constant_LOWP_CPU_TARGET_AVX2" type-id="6da5c876" mangled-name="constant_LOWP_CPU_TARGET_AVX2" visibility="default" elf-symbol-id="constant_LOWP_CPU_TARGET_AVX2" />
    <var-decl name="constant_LOWP_CPU_TARGET_AVX512" type-id="13fd1e98" mangled-name="constant_LOWP_CPU_TARGET_AVX512" visibility="default" elf-symbol-id="constant_LOWP_CPU_TARGET_AVX512" />
    <var-decl name="constant_LOWP_CPU_TARGET_AVX512_VBMI" type-id="725f34c7" mangled-name="constant_LOWP_CPU_TARGET_AVX512_VBMI" visibility="default" elf-symbol-id="constant_LOWP_CPU_TARGET_AVX512_VBMI" />
    <var-decl name="constant_LOWP_CPU_TARGET_DEFAULT" type-id="4ec44ddc" mangled-name="constant_LOWP_CPU_TARGET_DEFAULT" visibility="default" elf-symbol-id="constant_LOWP_CPU_TARGET_DEFAULT" />
    <var-decl name="constant_LOWP_CPU_TARGET_NEON" type-id="c2f8a8e7" mangled-name="constant_LOWP_CPU_TARGET_NEON" visibility="default" elf-symbol-id="constant_LOWP_CPU_TARGET_NEON" />
    <var-decl name="constant_LOWP_CPU_TARGET_SSE2" type-id="a409423a" mangled-name="constant_LOWP_CPU_TARGET_SSE2" visibility="default" elf-symbol-id="constant_LOWP_CPU_TARGET_SSE2" />
    <var-decl name="constant_LOWP_CPU_TARGET_SVE" type-id="1892bd0d" mangled-name="constant_LOWP_CPU_TARGET_SVE" visibility="default" elf-symbol-id="constant_LOWP_CPU_TARGET_SVE" />
    <var-decl name="constant_LOWP_CURRENT_DEVICE" type-id="6adc7d5c" mangled-name="constant_LOWP_CURRENT_DEVICE" visibility="default" elf-symbol-id="constant_LOWP_CURRENT_DEVICE" />
    <var-decl name="constant_LOWP_ERROR_BACKEND_UNAVAILABLE" type-id="ccdb0f00" mangled-name="constant_LOWP_ERROR_BACKEND_UNAVAILABLE" visibility="default" elf-symbol-id="constant_LOWP_ERROR_BACKEND_UNAVAILABLE" />
    <var-decl name="constant_LOWP_ERROR_DEVICE" type-id="c57390ed" mangled-name="constant_LOWP_ERROR_DEVICE" visibility="default" elf-symbol-id="constant_LOWP_ERROR_DEVICE" />
    <var-decl name="constant_LOWP_ERROR_INVALID_ARGUMENT" type-id="e4b8e7e0" mangled-name="constant_LOWP_ERROR_INVALID_ARGUMENT" visibility="default" elf-symbol-id="constant_LOWP_ERROR_INVALID_ARGUMENT" />
    <var-decl name="constant_LOWP_ERROR_OUT_OF_MEMORY" type-id="43108567" mangled-name="constant_LOWP_ERROR_OUT_OF_MEMORY" visibility="default" elf-symbol-id="constant_LOWP_ERROR_OUT_OF_MEMORY" />
    <var-decl name="constant_LOWP_ERROR_UNSUPPORTED" type-id="ebf8398e" mangled-name="constant_LOWP_ERROR_UNSUPPORTED" visibility="default" elf-symbol-id="constant_LOWP_ERROR_UNSUPPORTED" />
    <var-decl name="constant_LOWP_FLAG_STREAM" type-id="e1c6b4ab" mangled-name="constant_LOWP_FLAG_STREAM" visibility="default" elf-symbol-id="constant_LOWP_FLAG_STREAM" />
    <var-decl name="constant_LOWP_FORMAT_BFLOAT16" type-id="5ccd4f0b" mangled-name="constant_LOWP_FORMAT_BFLOAT16" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_BFLOAT16" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT16" type-id="8487755d" mangled-name="constant_LOWP_FORMAT_FLOAT16" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT16" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT32" type-id="7082d8b3" mangled-name="constant_LOWP_FORMAT_FLOAT32" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT32" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT4_E2M1FN" type-id="5a37b5aa" mangled-name="constant_LOWP_FORMAT_FLOAT4_E2M1FN" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT4_E2M1FN" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT4_E2M1FN_PACKED" type-id="e16cfa1b" mangled-name="constant_LOWP_FORMAT_FLOAT4_E2M1FN_PACKED" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT4_E2M1FN_PACKED" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT64" type-id="008a7728" mangled-name="constant_LOWP_FORMAT_FLOAT64" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT64" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT6_E2M3FN" type-id="c95f13fe" mangled-name="constant_LOWP_FORMAT_FLOAT6_E2M3FN" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT6_E2M3FN" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT6_E2M3FN_PACKED" type-id="19fcb46f" mangled-name="constant_LOWP_FORMAT_FLOAT6_E2M3FN_PACKED" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT6_E2M3FN_PACKED" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT6_E3M2FN" type-id="d0b7ed62" mangled-name="constant_LOWP_FORMAT_FLOAT6_E3M2FN" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT6_E3M2FN" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT6_E3M2FN_PACKED" type-id="be243383" mangled-name="constant_LOWP_FORMAT_FLOAT6_E3M2FN_PACKED" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT6_E3M2FN_PACKED" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT8_E4M3FN" type-id="d54a50fe" mangled-name="constant_LOWP_FORMAT_FLOAT8_E4M3FN" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT8_E4M3FN" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT8_E4M3FNUZ" type-id="2342ef71" mangled-name="constant_LOWP_FORMAT_FLOAT8_E4M3FNUZ" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT8_E4M3FNUZ" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT8_E5M2" type-id="41c199ce" mangled-name="constant_LOWP_FORMAT_FLOAT8_E5M2" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT8_E5M2" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT8_E5M2FNUZ" type-id="f978e1dd" mangled-name="constant_LOWP_FORMAT_FLOAT8_E5M2FNUZ" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT8_E5M2FNUZ" />
    <var-decl name="constant_LOWP_FORMAT_FLOAT8_E8M0FNU" type-id="ffbd274a" mangled-name="constant_LOWP_FORMAT_FLOAT8_E8M0FNU" visibility="default" elf-symbol-id="constant_LOWP_FORMAT_FLOAT8_E8M0FNU" />
    <var-decl name="constant_LOWP_FP8_FAMILY_FNUZ" type-id="18cf85f7" mangled-name="constant_LOWP_FP8_FAMILY_FNUZ" visibility="default" elf-symbol-id="constant_LOWP_FP8_FAMILY_FNUZ" />
    <var-decl name="constant_LOWP_FP8_FAMILY_NONE" type-id="8f1f0d96" mangled-name="constant_LOWP_FP8_FAMILY_NONE" visibility="default" elf-symbol-id="constant_LOWP_FP8_FAMILY_NONE" />
    <var-decl name="constant_LOWP_FP8_FAMILY_OCP" type-id="77178232" mangled-name="constant_LOWP_FP8_FAMILY_OCP" visibility="default" elf-symbol-id="constant_LOWP_FP8_FAMILY_OCP" />
    <var-decl name="constant_LOWP_MAX_RANK" type-id="f1b998c5" mangled-name="constant_LOWP_MAX_RANK" visibility="default" elf-symbol-id="constant_LOWP_MAX_RANK" />
    <var-decl name="constant_LOWP_MEMORY_DETECT" type-id="79dc50e7" mangled-name="constant_LOWP_MEMORY_DETECT" visibility="default" elf-symbol-id="constant_LOWP_MEMORY_DETECT" />
    <var-decl name="constant_LOWP_MEMORY_DEVICE" type-id="a838a6b2" mangled-name="constant_LOWP_MEMORY_DEVICE" visibility="default" elf-symbol-id="constant_LOWP_MEMORY_DEVICE" />
    <var-decl name="constant_LOWP_MEMORY_HOST" type-id="ebeb356a" mangled-name="constant_LOWP_MEMORY_HOST" visibility="default" elf-symbol-id="constant_LOWP_MEMORY_HOST" />
    <var-decl name="constant_LOWP_MX_CEIL" type-id="ac92cdf7" mangled-name="constant_LOWP_MX_CEIL" visibility="default" elf-symbol-id="constant_LOWP_MX_CEIL" />
    <var-decl name="constant_LOWP_MX_EVEN" type-id="796376ce" mangled-name="constant_LOWP_MX_EVEN" visibility="default" elf-symbol-id="constant_LOWP_MX_EVEN" />
    <var-decl name="constant_LOWP_MX_FLOOR" type-id="0a8887bc" mangled-name="constant_LOWP_MX_FLOOR" visibility="default" elf-symbol-id="constant_LOWP_MX_FLOOR" />
    <var-decl name="constant_LOWP_MX_RCEIL" type-id="336fb771" mangled-name="constant_LOWP_MX_RCEIL" visibility="default" elf-symbol-id="constant_LOWP_MX_RCEIL" />
    <var-decl name="constant_LOWP_OVERFLOW_DEFAULT" type-id="485a3460" mangled-name="constant_LOWP_OVERFLOW_DEFAULT" visibility="default" elf-symbol-id="constant_LOWP_OVERFLOW_DEFAULT" />
    <var-decl name="constant_LOWP_OVERFLOW_NONFINITE" type-id="0ffb4d95" mangled-name="constant_LOWP_OVERFLOW_NONFINITE" visibility="default" elf-symbol-id="constant_LOWP_OVERFLOW_NONFINITE" />
    <var-decl name="constant_LOWP_OVERFLOW_SATURATE" type-id="b1069b76" mangled-name="constant_LOWP_OVERFLOW_SATURATE" visibility="default" elf-symbol-id="constant_LOWP_OVERFLOW_SATURATE" />
    <var-decl name="constant_LOWP_ROUND_DEFAULT" type-id="af756ab2" mangled-name="constant_LOWP_ROUND_DEFAULT" visibility="default" elf-symbol-id="constant_LOWP_ROUND_DEFAULT" />
    <var-decl name="constant_LOWP_ROUND_DOWN" type-id="07f8eff1" mangled-name="constant_LOWP_ROUND_DOWN" visibility="default" elf-symbol-id="constant_LOWP_ROUND_DOWN" />
    <var-decl name="constant_LOWP_ROUND_NEAREST_AWAY" type-id="b2b6d234" mangled-name="constant_LOWP_ROUND_NEAREST_AWAY" visibility="default" elf-symbol-id="constant_LOWP_ROUND_NEAREST_AWAY" />
    <var-decl name="constant_LOWP_ROUND_NEAREST_EVEN" type-id="7b426322" mangled-name="constant_LOWP_ROUND_NEAREST_EVEN" visibility="default" elf-symbol-id="constant_LOWP_ROUND_NEAREST_EVEN" />
    <var-decl name="constant_LOWP_ROUND_STOCHASTIC" type-id="81c77a94" mangled-name="constant_LOWP_ROUND_STOCHASTIC" visibility="default" elf-symbol-id="constant_LOWP_ROUND_STOCHASTIC" />
    <var-decl name="constant_LOWP_ROUND_TOWARD_ZERO" type-id="4330d151" mangled-name="constant_LOWP_ROUND_TOWARD_ZERO" visibility="default" elf-symbol-id="constant_LOWP_ROUND_TOWARD_ZERO" />
    <var-decl name="constant_LOWP_ROUND_UP" type-id="bcbd3044" mangled-name="constant_LOWP_ROUND_UP" visibility="default" elf-symbol-id="constant_LOWP_ROUND_UP" />
    <var-decl name="constant_LOWP_SCALES_PLAIN" type-id="292ea8dc" mangled-name="constant_LOWP_SCALES_PLAIN" visibility="default" elf-symbol-id="constant_LOWP_SCALES_PLAIN" />
    <var-decl name="constant_LOWP_SCALES_SWIZZLED" type-id="92d498a6" mangled-name="constant_LOWP_SCALES_SWIZZLED" visibility="default" elf-symbol-id="constant_LOWP_SCALES_SWIZZLED" />
    <var-decl name="constant_LOWP_SUCCESS" type-id="1625d79f" mangled-name="constant_LOWP_SUCCESS" visibility="default" elf-symbol-id="constant_LOWP_SUCCESS" />
    <var-decl name="constant_LOWP_SUPPLY_SCALES" type-id="078ba9eb" mangled-name="constant_LOWP_SUPPLY_SCALES" visibility="default" elf-symbol-id="constant_LOWP_SUPPLY_SCALES" />
    <var-decl name="constant_LOWP_SUPPLY_TENSOR_SCALE" type-id="e9418710" mangled-name="constant_LOWP_SUPPLY_TENSOR_SCALE" visibility="default" elf-symbol-id="constant_LOWP_SUPPLY_TENSOR_SCALE" />
    <var-decl name="lowp_abs_in_LOWP_1" type-id="addf7570" mangled-name="lowp_abs_in_LOWP_1" visibility="default" elf-symbol-id="lowp_abs_in_LOWP_1" />
    <var-decl name="lowp_amax_in_LOWP_1" type-id="0df67de4" mangled-name="lowp_amax_in_LOWP_1" visibility="default" elf-symbol-id="lowp_amax_in_LOWP_1" />
    <var-decl name="lowp_backend_name_in_LOWP_1" type-id="36b5e028" mangled-name="lowp_backend_name_in_LOWP_1" visibility="default" elf-symbol-id="lowp_backend_name_in_LOWP_1" />
    <var-decl name="lowp_bfloat16_from_float_in_LOWP_1" type-id="e23e9f0c" mangled-name="lowp_bfloat16_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_bfloat16_from_float_in_LOWP_1" />
    <var-decl name="lowp_bfloat16_to_float_in_LOWP_1" type-id="cfc57030" mangled-name="lowp_bfloat16_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_bfloat16_to_float_in_LOWP_1" />
    <var-decl name="lowp_bfloat16_value_in_LOWP_1" type-id="4ebb6200" mangled-name="lowp_bfloat16_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_bfloat16_value_in_LOWP_1" />
    <var-decl name="lowp_buffer_size_in_LOWP_1" type-id="fac7cf24" mangled-name="lowp_buffer_size_in_LOWP_1" visibility="default" elf-symbol-id="lowp_buffer_size_in_LOWP_1" />
    <var-decl name="lowp_convert_in_LOWP_1" type-id="cf26b177" mangled-name="lowp_convert_in_LOWP_1" visibility="default" elf-symbol-id="lowp_convert_in_LOWP_1" />
    <var-decl name="lowp_convert_list_in_LOWP_1" type-id="e8688f11" mangled-name="lowp_convert_list_in_LOWP_1" visibility="default" elf-symbol-id="lowp_convert_list_in_LOWP_1" />
    <var-decl name="lowp_convert_strided_in_LOWP_1" type-id="f77081cd" mangled-name="lowp_convert_strided_in_LOWP_1" visibility="default" elf-symbol-id="lowp_convert_strided_in_LOWP_1" />
    <var-decl name="lowp_cpu_target_available_in_LOWP_1" type-id="eecade95" mangled-name="lowp_cpu_target_available_in_LOWP_1" visibility="default" elf-symbol-id="lowp_cpu_target_available_in_LOWP_1" />
    <var-decl name="lowp_cpu_target_name_in_LOWP_1" type-id="36b5e028" mangled-name="lowp_cpu_target_name_in_LOWP_1" visibility="default" elf-symbol-id="lowp_cpu_target_name_in_LOWP_1" />
    <var-decl name="lowp_dequantize_in_LOWP_1" type-id="49a5a766" mangled-name="lowp_dequantize_in_LOWP_1" visibility="default" elf-symbol-id="lowp_dequantize_in_LOWP_1" />
    <var-decl name="lowp_float16_from_float_in_LOWP_1" type-id="36a5045a" mangled-name="lowp_float16_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float16_from_float_in_LOWP_1" />
    <var-decl name="lowp_float16_to_float_in_LOWP_1" type-id="cb45d27e" mangled-name="lowp_float16_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float16_to_float_in_LOWP_1" />
    <var-decl name="lowp_float16_value_in_LOWP_1" type-id="39915236" mangled-name="lowp_float16_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float16_value_in_LOWP_1" />
    <var-decl name="lowp_float4_e2m1fn_from_float_in_LOWP_1" type-id="0860c22b" mangled-name="lowp_float4_e2m1fn_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float4_e2m1fn_from_float_in_LOWP_1" />
    <var-decl name="lowp_float4_e2m1fn_to_float_in_LOWP_1" type-id="6cd27433" mangled-name="lowp_float4_e2m1fn_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float4_e2m1fn_to_float_in_LOWP_1" />
    <var-decl name="lowp_float4_e2m1fn_value_in_LOWP_1" type-id="eb2a8825" mangled-name="lowp_float4_e2m1fn_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float4_e2m1fn_value_in_LOWP_1" />
    <var-decl name="lowp_float6_e2m3fn_from_float_in_LOWP_1" type-id="d3f620c7" mangled-name="lowp_float6_e2m3fn_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float6_e2m3fn_from_float_in_LOWP_1" />
    <var-decl name="lowp_float6_e2m3fn_to_float_in_LOWP_1" type-id="9fe68a27" mangled-name="lowp_float6_e2m3fn_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float6_e2m3fn_to_float_in_LOWP_1" />
    <var-decl name="lowp_float6_e2m3fn_value_in_LOWP_1" type-id="e4fc5dc9" mangled-name="lowp_float6_e2m3fn_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float6_e2m3fn_value_in_LOWP_1" />
    <var-decl name="lowp_float6_e3m2fn_from_float_in_LOWP_1" type-id="c1bb6a93" mangled-name="lowp_float6_e3m2fn_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float6_e3m2fn_from_float_in_LOWP_1" />
    <var-decl name="lowp_float6_e3m2fn_to_float_in_LOWP_1" type-id="8bcd1fbb" mangled-name="lowp_float6_e3m2fn_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float6_e3m2fn_to_float_in_LOWP_1" />
    <var-decl name="lowp_float6_e3m2fn_value_in_LOWP_1" type-id="2ea4ac2d" mangled-name="lowp_float6_e3m2fn_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float6_e3m2fn_value_in_LOWP_1" />
    <var-decl name="lowp_float8_e4m3fn_from_float_in_LOWP_1" type-id="34d979f7" mangled-name="lowp_float8_e4m3fn_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e4m3fn_from_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e4m3fn_to_float_in_LOWP_1" type-id="73fd3db7" mangled-name="lowp_float8_e4m3fn_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e4m3fn_to_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e4m3fn_value_in_LOWP_1" type-id="1cf124b9" mangled-name="lowp_float8_e4m3fn_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e4m3fn_value_in_LOWP_1" />
    <var-decl name="lowp_float8_e4m3fnuz_from_float_in_LOWP_1" type-id="d3284c06" mangled-name="lowp_float8_e4m3fnuz_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e4m3fnuz_from_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e4m3fnuz_to_float_in_LOWP_1" type-id="46313f42" mangled-name="lowp_float8_e4m3fnuz_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e4m3fnuz_to_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e4m3fnuz_value_in_LOWP_1" type-id="f6c9d34a" mangled-name="lowp_float8_e4m3fnuz_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e4m3fnuz_value_in_LOWP_1" />
    <var-decl name="lowp_float8_e5m2_from_float_in_LOWP_1" type-id="aab34037" mangled-name="lowp_float8_e5m2_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e5m2_from_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e5m2_to_float_in_LOWP_1" type-id="8a40c46f" mangled-name="lowp_float8_e5m2_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e5m2_to_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e5m2_value_in_LOWP_1" type-id="f4bda5f9" mangled-name="lowp_float8_e5m2_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e5m2_value_in_LOWP_1" />
    <var-decl name="lowp_float8_e5m2fnuz_from_float_in_LOWP_1" type-id="d85ce63a" mangled-name="lowp_float8_e5m2fnuz_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e5m2fnuz_from_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e5m2fnuz_to_float_in_LOWP_1" type-id="356cf20e" mangled-name="lowp_float8_e5m2fnuz_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e5m2fnuz_to_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e5m2fnuz_value_in_LOWP_1" type-id="059a1516" mangled-name="lowp_float8_e5m2fnuz_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e5m2fnuz_value_in_LOWP_1" />
    <var-decl name="lowp_float8_e8m0fnu_from_float_in_LOWP_1" type-id="a85e7123" mangled-name="lowp_float8_e8m0fnu_from_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e8m0fnu_from_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e8m0fnu_to_float_in_LOWP_1" type-id="5cb67a3b" mangled-name="lowp_float8_e8m0fnu_to_float_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e8m0fnu_to_float_in_LOWP_1" />
    <var-decl name="lowp_float8_e8m0fnu_value_in_LOWP_1" type-id="fcc9833d" mangled-name="lowp_float8_e8m0fnu_value_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float8_e8m0fnu_value_in_LOWP_1" />
    <var-decl name="lowp_float_to_bfloat16_in_LOWP_1" type-id="3aee27f4" mangled-name="lowp_float_to_bfloat16_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_bfloat16_in_LOWP_1" />
    <var-decl name="lowp_float_to_float16_in_LOWP_1" type-id="e895f1da" mangled-name="lowp_float_to_float16_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_float16_in_LOWP_1" />
    <var-decl name="lowp_float_to_float4_e2m1fn_in_LOWP_1" type-id="9fa8bcf7" mangled-name="lowp_float_to_float4_e2m1fn_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_float4_e2m1fn_in_LOWP_1" />
    <var-decl name="lowp_float_to_float6_e2m3fn_in_LOWP_1" type-id="d636ae03" mangled-name="lowp_float_to_float6_e2m3fn_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_float6_e2m3fn_in_LOWP_1" />
    <var-decl name="lowp_float_to_float6_e3m2fn_in_LOWP_1" type-id="e5b800ff" mangled-name="lowp_float_to_float6_e3m2fn_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_float6_e3m2fn_in_LOWP_1" />
    <var-decl name="lowp_float_to_float8_e4m3fn_in_LOWP_1" type-id="42386383" mangled-name="lowp_float_to_float8_e4m3fn_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_float8_e4m3fn_in_LOWP_1" />
    <var-decl name="lowp_float_to_float8_e4m3fnuz_in_LOWP_1" type-id="806c9246" mangled-name="lowp_float_to_float8_e4m3fnuz_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_float8_e4m3fnuz_in_LOWP_1" />
    <var-decl name="lowp_float_to_float8_e5m2_in_LOWP_1" type-id="55bcfeab" mangled-name="lowp_float_to_float8_e5m2_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_float8_e5m2_in_LOWP_1" />
    <var-decl name="lowp_float_to_float8_e5m2fnuz_in_LOWP_1" type-id="4e49e75a" mangled-name="lowp_float_to_float8_e5m2fnuz_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_float8_e5m2fnuz_in_LOWP_1" />
    <var-decl name="lowp_float_to_float8_e8m0fnu_in_LOWP_1" type-id="c9cd0aef" mangled-name="lowp_float_to_float8_e8m0fnu_in_LOWP_1" visibility="default" elf-symbol-id="lowp_float_to_float8_e8m0fnu_in_LOWP_1" />
    <var-decl name="lowp_format_from_name_in_LOWP_1" type-id="f5051b8e" mangled-name="lowp_format_from_name_in_LOWP_1" visibility="default" elf-symbol-id="lowp_format_from_name_in_LOWP_1" />
    <var-decl name="lowp_get_cpu_defaults_in_LOWP_1" type-id="50b8ab1f" mangled-name="lowp_get_cpu_defaults_in_LOWP_1" visibility="default" elf-symbol-id="lowp_get_cpu_defaults_in_LOWP_1" />
    <var-decl name="lowp_get_device_count_in_LOWP_1" type-id="0da92157" mangled-name="lowp_get_device_count_in_LOWP_1" visibility="default" elf-symbol-id="lowp_get_device_count_in_LOWP_1" />
    <var-decl name="lowp_get_device_info_in_LOWP_1" type-id="8c9d94c4" mangled-name="lowp_get_device_info_in_LOWP_1" visibility="default" elf-symbol-id="lowp_get_device_info_in_LOWP_1" />
    <var-decl name="lowp_get_format_info_in_LOWP_1" type-id="2ccc2b65" mangled-name="lowp_get_format_info_in_LOWP_1" visibility="default" elf-symbol-id="lowp_get_format_info_in_LOWP_1" />
    <var-decl name="lowp_get_gpu_threshold_in_LOWP_1" type-id="78aa83a2" mangled-name="lowp_get_gpu_threshold_in_LOWP_1" visibility="default" elf-symbol-id="lowp_get_gpu_threshold_in_LOWP_1" />
    <var-decl name="lowp_get_quantized_sizes_in_LOWP_1" type-id="688c98a9" mangled-name="lowp_get_quantized_sizes_in_LOWP_1" visibility="default" elf-symbol-id="lowp_get_quantized_sizes_in_LOWP_1" />
    <var-decl name="lowp_gpu_init_in_LOWP_1" type-id="ba83cbff" mangled-name="lowp_gpu_init_in_LOWP_1" visibility="default" elf-symbol-id="lowp_gpu_init_in_LOWP_1" />
    <var-decl name="lowp_last_error_in_LOWP_1" type-id="e5f872ed" mangled-name="lowp_last_error_in_LOWP_1" visibility="default" elf-symbol-id="lowp_last_error_in_LOWP_1" />
    <var-decl name="lowp_negate_in_LOWP_1" type-id="addf7570" mangled-name="lowp_negate_in_LOWP_1" visibility="default" elf-symbol-id="lowp_negate_in_LOWP_1" />
    <var-decl name="lowp_quantize_in_LOWP_1" type-id="ea624ec0" mangled-name="lowp_quantize_in_LOWP_1" visibility="default" elf-symbol-id="lowp_quantize_in_LOWP_1" />
    <var-decl name="lowp_reencode_as_fnuz_in_LOWP_1" type-id="53950942" mangled-name="lowp_reencode_as_fnuz_in_LOWP_1" visibility="default" elf-symbol-id="lowp_reencode_as_fnuz_in_LOWP_1" />
    <var-decl name="lowp_scheme_from_name_in_LOWP_1" type-id="348811ce" mangled-name="lowp_scheme_from_name_in_LOWP_1" visibility="default" elf-symbol-id="lowp_scheme_from_name_in_LOWP_1" />
    <var-decl name="lowp_status_string_in_LOWP_1" type-id="36b5e028" mangled-name="lowp_status_string_in_LOWP_1" visibility="default" elf-symbol-id="lowp_status_string_in_LOWP_1" />
    <var-decl name="lowp_version_in_LOWP_1" type-id="e5f872ed" mangled-name="lowp_version_in_LOWP_1" visibility="default" elf-symbol-id="lowp_version_in_LOWP_1" />
    <function-type size-in-bits="64" id="650ab529">
      <parameter type-id="6362dd05" />
      <return type-id="c894953d" />
    </function-type>
    <function-type size-in-bits="64" id="a461368a">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="07cbdb30" />
    </function-type>
    <function-type size-in-bits="64" id="a2728328">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="cd8e4d38" />
    </function-type>
    <function-type size-in-bits="64" id="d5161fef">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="292f706f" />
    </function-type>
    <function-type size-in-bits="64" id="7069ab03">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="0c5b33bf" />
    </function-type>
    <function-type size-in-bits="64" id="e96accc7">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="990c7203" />
    </function-type>
    <function-type size-in-bits="64" id="0a868d73">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="02045f3b" />
    </function-type>
    <function-type size-in-bits="64" id="6534ed1c">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="21d21a10" />
    </function-type>
    <function-type size-in-bits="64" id="b16b9b73">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="9785ba3f" />
    </function-type>
    <function-type size-in-bits="64" id="33ea3698">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="758f1abc" />
    </function-type>
    <function-type size-in-bits="64" id="fc3c8c1f">
      <parameter type-id="a6c45d85" />
      <parameter type-id="c894953d" />
      <return type-id="a078cd21" />
    </function-type>
    <function-type size-in-bits="64" id="403dbc71">
      <return type-id="80f4b756" />
    </function-type>
    <function-type size-in-bits="64" id="cacf0f16">
      <parameter type-id="7c9bc46d" />
      <return type-id="80f4b756" />
    </function-type>
    <function-type size-in-bits="64" id="ac778c61">
      <parameter type-id="9dfc0ab8" />
      <return type-id="1bf4fd0d" />
    </function-type>
    <function-type size-in-bits="64" id="427f3a86">
      <parameter type-id="07cbdb30" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="eceec73c">
      <parameter type-id="cd8e4d38" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="fd8fc659">
      <parameter type-id="292f706f" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="a5337555">
      <parameter type-id="0c5b33bf" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="62816531">
      <parameter type-id="990c7203" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="19340cd5">
      <parameter type-id="02045f3b" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="32e43728">
      <parameter type-id="21d21a10" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="bcfaf405">
      <parameter type-id="9785ba3f" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="0c3dccbc">
      <parameter type-id="758f1abc" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="1b7e5b99">
      <parameter type-id="a078cd21" />
      <return type-id="a6c45d85" />
    </function-type>
    <function-type size-in-bits="64" id="a4dbf2dc">
      <parameter type-id="80f4b756" />
      <parameter type-id="285d1777" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="8ebaf6f4">
      <parameter type-id="80f4b756" />
      <parameter type-id="3ffefaeb" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="fb63d6da">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="7a7d09bf" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="2fa45640">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="6125b2c9" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="cf63b18b">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="1f3016dc" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="b9437baf">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="9d252328" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="be91c743">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="c90763e4" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="6e1fe9cf">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="265f4208" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="b108c254">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="e6c944c5" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="f08689b7">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="40a2e458" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="814ea360">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="d3b29899" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="d2272f7b">
      <parameter type-id="bc47ccdc" />
      <parameter type-id="303cc244" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="6b55636e">
      <parameter type-id="2b0ca63e" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="b6b60f3c">
      <parameter type-id="10febd06" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="0980d74f">
      <parameter type-id="6d2ee70f" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="de2b5f1b">
      <parameter type-id="5b40d7bf" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="9aeaa547">
      <parameter type-id="746c44fb" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="098a7dbb">
      <parameter type-id="b3c7cf73" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="3aa4f198">
      <parameter type-id="cdf627fe" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="4ee18a23">
      <parameter type-id="c2264a7f" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="39e4fddc">
      <parameter type-id="adaca3d2" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="d76573df">
      <parameter type-id="891bea41" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="b59d7dce" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="e84b9595">
      <parameter type-id="5d94eee7" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="c87f4863" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="1ab5d908">
      <parameter type-id="90e0a54a" />
      <parameter type-id="90e0a54a" />
      <parameter type-id="3d4fc9f2" />
      <parameter type-id="c87f4863" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="68364d84">
      <parameter type-id="90e0a54a" />
      <parameter type-id="3d4fc9f2" />
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c87f4863" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="6f82ce65">
      <parameter type-id="3d4fc9f2" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c1b38b6e" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="5cd1f23b">
      <parameter type-id="7c9bc46d" />
      <parameter type-id="3ff5601b" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="0fd02148">
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="c894953d" />
      <parameter type-id="c87f4863" />
      <parameter type-id="5d6479ae" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="a7855572">
      <parameter type-id="7c9bc46d" />
      <parameter type-id="3ff5601b" />
      <parameter type-id="51464562" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="eaf5d51b">
      <parameter type-id="7c9bc46d" />
      <parameter type-id="4aafb922" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="b022e9a2">
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="78c01427" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="57a28d8b">
      <parameter type-id="a201c614" />
      <parameter type-id="4aafb922" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="05b45479">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="0386e52c" />
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="0386e52c" />
      <parameter type-id="ee21e71c" />
      <parameter type-id="3ff5601b" />
      <parameter type-id="c87f4863" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="c6a830a6">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="90e0a54a" />
      <parameter type-id="3d4fc9f2" />
      <parameter type-id="c87f4863" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="c1bb4212">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c894953d" />
      <parameter type-id="361f7a7d" />
      <parameter type-id="c87f4863" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="04274753">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c87f4863" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="ba390eb6">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="eaa32e2f" />
      <parameter type-id="9dfc0ab8" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="c87f4863" />
      <return type-id="e4d61079" />
    </function-type>
    <function-type size-in-bits="64" id="609191f2">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b59d7dce" />
      <return type-id="48b5725f" />
    </function-type>
    <function-type size-in-bits="64" id="550a35bd">
      <parameter type-id="eaa32e2f" />
      <parameter type-id="b59d7dce" />
      <parameter type-id="76794904" />
      <parameter type-id="eaa32e2f" />
      <return type-id="48b5725f" />
    </function-type>
  </abi-instr>
</abi-corpus>
