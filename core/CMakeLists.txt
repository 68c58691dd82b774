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
  SOURCES files.cpp folders.cpp limits.cpp outputs.cpp parallel.cpp parameters.cpp perceptron.cpp process.cpp
          statistics.cpp text.cpp
  PUBLIC Threads::Threads
  PRIVATE Eigen3::Eigen fmt::fmt-header-only)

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

# Static, so that each program links LibTorch itself and binds to its BLAS, not the slow one that OpenCV brings.
add_layer(network
  SOURCES autoencoder.cpp device.cpp mlp.cpp model_file.cpp network.cpp network_thread.cpp output_choice.cpp
          resize.cpp tapped_graph.cpp traced_size.cpp
  PUBLIC BeliefScope::base
  PRIVATE LibTorch::LibTorch ${CMAKE_DL_LIBS})
# Without these, at::parallel_for compiles to a plain loop.
target_compile_options(beliefscope_network PRIVATE -fopenmp)
target_link_options(beliefscope_network INTERFACE -fopenmp)

add_layer(map
  SOURCES contours.cpp coverage.cpp grid.cpp learned_plane.cpp pca.cpp plane.cpp subspace.cpp
  PUBLIC BeliefScope::base
  PRIVATE BeliefScope::network Eigen3::Eigen)

add_layer(data
  SOURCES alterations.cpp cells.cpp class_names.cpp delimiter.cpp first_frame.cpp four_class.cpp hash.cpp headers.cpp
          idx.cpp image_folder.cpp image_source.cpp model_card.cpp npy.cpp npz.cpp preprocessing.cpp
          preprocessing_json.cpp records.cpp saved_outputs.cpp table_content.cpp table_layout.cpp table_scores.cpp
          text_file.cpp text_table.cpp webp_orientation.cpp
  PUBLIC BeliefScope::base
  PRIVATE BeliefScope::network OpenCV::Modules PkgConfig::readers "${CSV_LIBRARY}" Eigen3::Eigen fmt::fmt
          nlohmann_json::nlohmann_json utf8cpp)

add_layer(study
  SOURCES analysis.cpp assembly.cpp demos.cpp evaluation.cpp explanation.cpp export.cpp field.cpp filter.cpp
          image_runner.cpp keeping.cpp label_file.cpp labelling.cpp map_layer.cpp map_layout.cpp map_samples.cpp
          marks.cpp method_run.cpp model_import.cpp neighbours.cpp open_study.cpp output_cache.cpp plan.cpp
          plan_model.cpp preview.cpp probe.cpp project.cpp rearrange.cpp samples_csv.cpp scatter.cpp
          selection_export.cpp set_reader.cpp settings.cpp spec.cpp study.cpp study_checks.cpp study_map.cpp
          summary.cpp trust.cpp
  PUBLIC BeliefScope::data BeliefScope::map BeliefScope::methods BeliefScope::metrics BeliefScope::network
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json utf8cpp)

add_layer(teach
  SOURCES calculator.cpp datasets.cpp lesson.cpp live_network.cpp point_set.cpp scene.cpp shapes.cpp snapshot.cpp
          working.cpp
  PUBLIC BeliefScope::study
  PRIVATE fmt::fmt)
