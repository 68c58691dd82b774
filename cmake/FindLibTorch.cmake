# LibTorch::LibTorch, from LIBTORCH_ROOT: an unpacked LibTorch, or the torch folder of a Python environment.
# PyTorch's own find_package(Torch) demands a CUDA toolkit; core/inference/torch loads the CUDA library at run time instead.
set(LIBTORCH_ROOT "$ENV{LIBTORCH_ROOT}" CACHE PATH "The folder that holds LibTorch's include/ and lib/")

find_path(LibTorch_INCLUDE_DIR torch/script.h HINTS "${LIBTORCH_ROOT}/include" NO_CACHE)
find_library(LibTorch_CPU_LIBRARY torch_cpu HINTS "${LIBTORCH_ROOT}/lib" NO_CACHE)
find_library(LibTorch_C10_LIBRARY c10 HINTS "${LIBTORCH_ROOT}/lib" NO_CACHE)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(LibTorch
  REQUIRED_VARS LibTorch_CPU_LIBRARY LibTorch_C10_LIBRARY LibTorch_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Set LIBTORCH_ROOT to the folder of LibTorch 2.11, or let ./run install it.")

if(NOT TARGET LibTorch::LibTorch)
  add_library(LibTorch::LibTorch INTERFACE IMPORTED)
  target_include_directories(LibTorch::LibTorch INTERFACE
    "${LibTorch_INCLUDE_DIR}" "${LibTorch_INCLUDE_DIR}/torch/csrc/api/include")
  target_link_libraries(LibTorch::LibTorch INTERFACE "${LibTorch_CPU_LIBRARY}" "${LibTorch_C10_LIBRARY}")
endif()
