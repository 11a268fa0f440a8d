cmake_minimum_required(VERSION 3.16)
project(client C)

find_package(lowp 99 QUIET)
if(lowp_FOUND)
  message(FATAL_ERROR "lowp ${lowp_VERSION} claims to be version 99")
endif()
find_package(lowp 0.1 REQUIRED)
find_package(lowp REQUIRED) # again, as a subdirectory would
if(NOT EXISTS "${lowp_FORTRAN_SOURCE}")
  message(FATAL_ERROR "There is no ${lowp_FORTRAN_SOURCE}")
endif()

add_executable(shared_client client.c)
target_link_libraries(shared_client PRIVATE lowp::lowp)
add_executable(static_client client.c)
target_link_libraries(static_client PRIVATE lowp::lowp_static)
