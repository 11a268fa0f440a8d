# Two ranks on this machine, over shared memory.
need mpifort mpirun
mpifort -std=f2018 -Wall -Werror "$fortran_source" "$examples/fortran/halo.f90" "${with_lowp[@]}" \
  -o halo
export UCX_TLS=self,sm HYDRA_IFACE=lo OMPI_MCA_btl=self,vader OMPI_MCA_oob_tcp_if_include=lo
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
says '2 stochastically rounded shards equal one call' \
  timeout 60 mpirun -host localhost:2 -n 2 ./halo
