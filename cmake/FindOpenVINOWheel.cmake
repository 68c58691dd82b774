# OpenVINOWheel::OpenVINOWheel: the runtime and its ONNX reader, from OPENVINO_ROOT, the openvino folder of its wheel.
# OpenVINOWheel_LIBRARIES are those two, and OpenVINOWheel_CPU_PLUGIN is what the runtime loads from beside itself.
set(OPENVINO_ROOT "$ENV{OPENVINO_ROOT}" CACHE PATH "The folder that holds OpenVINO's include/ and libs/")

find_path(OpenVINOWheel_INCLUDE_DIR openvino/openvino.hpp HINTS "${OPENVINO_ROOT}/include" NO_CACHE NO_DEFAULT_PATH)
file(GLOB OpenVINOWheel_LIBRARIES "${OPENVINO_ROOT}/libs/libopenvino.so.*" "${OPENVINO_ROOT}/libs/libopenvino_onnx_frontend.so.*")
file(GLOB OpenVINOWheel_CPU_PLUGIN "${OPENVINO_ROOT}/libs/libopenvino_*_cpu_plugin.so")

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(OpenVINOWheel
  REQUIRED_VARS OpenVINOWheel_INCLUDE_DIR OpenVINOWheel_LIBRARIES OpenVINOWheel_CPU_PLUGIN
  REASON_FAILURE_MESSAGE "Set OPENVINO_ROOT to the openvino folder of a Python environment, or let ./run install it.")

if(NOT TARGET OpenVINOWheel::OpenVINOWheel)
  add_library(OpenVINOWheel::OpenVINOWheel INTERFACE IMPORTED)
  target_include_directories(OpenVINOWheel::OpenVINOWheel INTERFACE "${OpenVINOWheel_INCLUDE_DIR}")
  target_link_libraries(OpenVINOWheel::OpenVINOWheel INTERFACE ${OpenVINOWheel_LIBRARIES})
  # OpenCV needs TBB too. An RPATH, unlike a RUNPATH, gives both of them OpenVINO's newer copy.
  target_link_options(OpenVINOWheel::OpenVINOWheel INTERFACE LINKER:--disable-new-dtags)
endif()
