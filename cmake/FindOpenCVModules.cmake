# OpenCV::Modules: core, imgproc and imgcodecs. Debian's packages of single modules have no CMake config.
find_path(OpenCVModules_INCLUDE_DIR opencv2/imgcodecs.hpp PATH_SUFFIXES opencv4)
find_library(OpenCVModules_CORE opencv_core)
find_library(OpenCVModules_IMGPROC opencv_imgproc)
find_library(OpenCVModules_IMGCODECS opencv_imgcodecs)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(OpenCVModules
  REQUIRED_VARS OpenCVModules_CORE OpenCVModules_IMGPROC OpenCVModules_IMGCODECS OpenCVModules_INCLUDE_DIR)

if(NOT TARGET OpenCV::Modules)
  add_library(OpenCV::Modules INTERFACE IMPORTED)
  target_include_directories(OpenCV::Modules INTERFACE "${OpenCVModules_INCLUDE_DIR}")
  target_link_libraries(OpenCV::Modules INTERFACE
    "${OpenCVModules_IMGCODECS}" "${OpenCVModules_IMGPROC}" "${OpenCVModules_CORE}")
endif()
