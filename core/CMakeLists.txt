# Each folder is one library, and may include only the layers that it links. None links Qt.
include(Layers)

# fmt is compiled into the lowest layers, so that a program of the LibTorch back end needs no other library.
add_layer(base HOT PUBLIC Threads::Threads PRIVATE fmt::fmt-header-only)
add_layer(learn HOT FOLDERS simd USES base PRIVATE Eigen3::Eigen hwy::hwy)
# Highway includes each of these once for each instruction set.
file(GLOB vectorised learn/simd/*.cpp)
set_source_files_properties(${vectorised} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_layer(belief HOT USES base PRIVATE fmt::fmt)
add_layer(metrics HOT USES belief)
add_layer(inference HOT USES learn PRIVATE fmt::fmt-header-only ${CMAKE_DL_LIBS})
add_layer(methods HOT USES belief inference PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(map HOT USES inference PRIVATE Eigen3::Eigen)
add_layer(cluster HOT USES belief map PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(io HOT FOLDERS arrays images models tables USES learn
  PRIVATE OpenCV::Modules PkgConfig::readers "${CSV_LIBRARY}" Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json)
add_layer(study HOT USES io map methods metrics PRIVATE fmt::fmt)
target_include_directories(beliefscope_io SYSTEM PRIVATE "${PROTOZERO_INCLUDE_DIR}" "${UTFCPP_INCLUDE_DIR}")
add_layer(open HOT USES study PRIVATE fmt::fmt)

# Each program links LibTorch itself, and so binds to its BLAS rather than to the slow one that OpenCV brings.
add_layer(inference/torch USES inference PRIVATE LibTorch::LibTorch fmt::fmt-header-only ${CMAKE_DL_LIBS})
# Without these, at::parallel_for compiles to a plain loop.
target_compile_options(beliefscope_torch PRIVATE -fopenmp)
target_link_options(beliefscope_torch INTERFACE -fopenmp)

add_layer(inference/onnx USES inference PRIVATE OpenVINOWheel::OpenVINOWheel fmt::fmt)

add_layer(run HOT USES inference/onnx inference/torch open PRIVATE fmt::fmt)
add_layer(patches HOT USES run PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(analysis HOT USES patches PRIVATE fmt::fmt)
add_layer(study_map HOT USES analysis PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(where HOT USES analysis PRIVATE fmt::fmt)
add_layer(label HOT USES analysis PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(audit HOT USES where PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(project USES analysis cluster PRIVATE fmt::fmt)
add_layer(export USES audit label project study_map PRIVATE fmt::fmt)
add_layer(discover USES export PRIVATE fmt::fmt)
add_layer(fuse HOT USES export PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(workbench USES export PRIVATE fmt::fmt)
add_layer(train USES export PRIVATE fmt::fmt)
add_layer(teach USES study_map PRIVATE fmt::fmt)
add_layer(scene USES discover fuse teach workbench PRIVATE fmt::fmt)

file(GLOB threaded base/*.cpp study*/*.cpp open/*.cpp run/*.cpp analysis/*.cpp project/*.cpp export/*.cpp)
watch_threads_in(${threaded})

# The library that other programs link. It exports its own headers, and nothing of the layers inside it.
add_library(beliefscope_core SHARED api/calibrated_belief.cpp api/loaded_fit.cpp)
add_library(BeliefScope::core ALIAS beliefscope_core)
target_sources(beliefscope_core PUBLIC FILE_SET HEADERS BASE_DIRS api
  FILES api/beliefscope/calibrated_belief.h api/beliefscope/loaded_fit.h)
target_compile_features(beliefscope_core PUBLIC cxx_std_20)
# It takes the reading of a saved fit from these layers, but not their libraries. The linker drops all that is unused,
# and fails if the rest needs OpenCV or any other of them.
foreach(layer beliefscope_open beliefscope_study beliefscope_io)
  target_compile_options(${layer} PRIVATE -ffunction-sections -fdata-sections)
  target_link_libraries(beliefscope_core PRIVATE $<TARGET_FILE:${layer}>)
  add_dependencies(beliefscope_core ${layer})
endforeach()
target_link_libraries(beliefscope_core PRIVATE BeliefScope::methods BeliefScope::metrics PkgConfig::zip)
target_link_options(beliefscope_core PRIVATE LINKER:--exclude-libs,ALL,--gc-sections,--no-undefined)
set_target_properties(beliefscope_core PROPERTIES
  OUTPUT_NAME beliefscope EXPORT_NAME core SOVERSION 0 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
