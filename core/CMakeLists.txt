# Each folder is one library, and may include only the layers that it links. None links Qt.
include(Layers)

# fmt is compiled into the lowest layers, so that a program of the LibTorch back end needs no other library.
add_layer(base PUBLIC Threads::Threads PRIVATE Eigen3::Eigen fmt::fmt-header-only)
add_layer(learn USES base PRIVATE Eigen3::Eigen hwy::hwy)
add_layer(belief USES base PRIVATE fmt::fmt)
add_layer(metrics USES belief)
add_layer(inference USES learn)
add_layer(methods USES belief inference PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(map USES inference PRIVATE Eigen3::Eigen)
add_layer(cluster USES belief map PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(io FOLDERS arrays images models tables USES learn inference/torch
  PRIVATE OpenCV::Modules PkgConfig::readers "${CSV_LIBRARY}" Eigen3::Eigen fmt::fmt utf8cpp)
add_layer(study USES io map methods run PRIVATE fmt::fmt)
add_layer(open USES study PRIVATE fmt::fmt)

# Each program links LibTorch itself, and so binds to its BLAS rather than to the slow one that OpenCV brings.
add_layer(inference/torch USES inference PRIVATE LibTorch::LibTorch fmt::fmt-header-only ${CMAKE_DL_LIBS})
# Without these, at::parallel_for compiles to a plain loop.
target_compile_options(beliefscope_torch PRIVATE -fopenmp)
target_link_options(beliefscope_torch INTERFACE -fopenmp)

add_layer(run USES inference/torch open project PRIVATE fmt::fmt)
add_layer(analysis USES metrics run PRIVATE fmt::fmt)
add_layer(study_map USES analysis PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(project USES analysis PRIVATE fmt::fmt)
add_layer(export USES project study_map PRIVATE fmt::fmt)
add_layer(discover USES cluster export PRIVATE fmt::fmt)
add_layer(fuse USES export PRIVATE Eigen3::Eigen fmt::fmt)
add_layer(workbench USES export PRIVATE fmt::fmt)
add_layer(train USES export PRIVATE fmt::fmt)
add_layer(teach USES study_map PRIVATE fmt::fmt)
add_layer(scene USES discover fuse teach workbench PRIVATE fmt::fmt)

# The library that other programs link. It exports its one header, and nothing of the layers inside it.
add_library(beliefscope_core SHARED api/calibrated_belief.cpp)
add_library(BeliefScope::core ALIAS beliefscope_core)
target_sources(beliefscope_core PUBLIC FILE_SET HEADERS BASE_DIRS api FILES api/beliefscope/calibrated_belief.h)
target_compile_features(beliefscope_core PUBLIC cxx_std_20)
target_link_libraries(beliefscope_core PRIVATE BeliefScope::methods)
target_link_options(beliefscope_core PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(beliefscope_core PROPERTIES
  OUTPUT_NAME beliefscope EXPORT_NAME core SOVERSION 0 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
