# One library a layer, so that the links say what each may use. None links Qt.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;PUBLIC;PRIVATE")
  list(TRANSFORM layer_SOURCES PREPEND "${name}/")
  add_library(beliefscope_${name} STATIC ${layer_SOURCES})
  add_library(BeliefScope::${name} ALIAS beliefscope_${name})
  target_include_directories(beliefscope_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(beliefscope_${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()

# fmt is compiled in here, so that a program of base and network alone needs no library but LibTorch.
add_layer(base
  SOURCES files.cpp outputs.cpp parallel.cpp parameters.cpp statistics.cpp text.cpp
  PUBLIC Threads::Threads
  PRIVATE fmt::fmt-header-only)

add_layer(belief
  SOURCES beliefs.cpp class_set.cpp combination.cpp mass_function.cpp rules.cpp
  PUBLIC BeliefScope::base
  PRIVATE fmt::fmt)

add_layer(methods
  SOURCES catalogue.cpp mahalanobis.cpp method.cpp novelty_score.cpp temperature.cpp
          calibrated.cpp energy.cpp max_softmax.cpp pcbs.cpp pcmo.cpp
  PUBLIC BeliefScope::belief
  PRIVATE Eigen3::Eigen fmt::fmt)

add_layer(metrics
  SOURCES calibration.cpp detection.cpp reject_curve.cpp set_scores.cpp
  PUBLIC BeliefScope::belief)

add_layer(map
  SOURCES contours.cpp grid.cpp pca.cpp
  PUBLIC BeliefScope::base
  PRIVATE Eigen3::Eigen)

# Static, so that each program links LibTorch itself and binds to its BLAS, not the slow one that OpenCV brings.
add_layer(network
  SOURCES device.cpp mlp.cpp model_file.cpp network.cpp network_thread.cpp output_choice.cpp resize.cpp
          tapped_graph.cpp traced_size.cpp
  PUBLIC BeliefScope::base
  PRIVATE LibTorch::LibTorch ${CMAKE_DL_LIBS})
# Without these, at::parallel_for compiles to a plain loop.
target_compile_options(beliefscope_network PRIVATE -fopenmp)
target_link_options(beliefscope_network INTERFACE -fopenmp)

add_layer(data
  SOURCES class_names.cpp four_class.cpp image_folder.cpp image_source.cpp npy.cpp npz.cpp preprocessing.cpp
          saved_outputs.cpp
  PUBLIC BeliefScope::base
  PRIVATE BeliefScope::network OpenCV::Modules PkgConfig::libzip Eigen3::Eigen fmt::fmt utf8cpp)

add_layer(study
  SOURCES analysis.cpp assembly.cpp demos.cpp evaluation.cpp explanation.cpp export.cpp filter.cpp image_runner.cpp
          labelling.cpp method_run.cpp plan.cpp settings.cpp study.cpp study_checks.cpp study_map.cpp summary.cpp
  PUBLIC BeliefScope::data BeliefScope::map BeliefScope::methods BeliefScope::metrics BeliefScope::network
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
