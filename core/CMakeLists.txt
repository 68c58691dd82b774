# One library a layer, so that the links say what each may use. None links Qt.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "SOURCES;PUBLIC;PRIVATE")
  list(TRANSFORM layer_SOURCES PREPEND "${name}/")
  add_library(beliefscope_${name} STATIC ${layer_SOURCES})
  if(name MATCHES "base|study")
    watch_threads_in(${layer_SOURCES})
  endif()
  add_library(BeliefScope::${name} ALIAS beliefscope_${name})
  target_include_directories(beliefscope_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(beliefscope_${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()

# fmt is compiled in here, so that a program of base and network alone needs no library but LibTorch.
add_layer(base
  SOURCES descent.cpp files.cpp folders.cpp k_means.cpp limits.cpp outputs.cpp parallel.cpp parameters.cpp passes.cpp
          perceptron.cpp process.cpp prototype_layer.cpp statistics.cpp text.cpp
  PUBLIC Threads::Threads
  PRIVATE Eigen3::Eigen fmt::fmt-header-only)

add_layer(belief
  SOURCES beliefs.cpp class_set.cpp class_weights.cpp combination.cpp conformal.cpp mass_function.cpp opinion.cpp
          risk_rules.cpp rules.cpp utility_rules.cpp weights_of_evidence.cpp
  PUBLIC BeliefScope::base
  PRIVATE fmt::fmt)

add_layer(methods
  SOURCES bell_sums.cpp calibrated.cpp catalogue.cpp class_distance.cpp
          eknn.cpp energy.cpp entropy.cpp evidential.cpp fdbd.cpp
          feature_space.cpp gen.cpp mahalanobis.cpp max_softmax.cpp method.cpp nci.cpp nearest_neighbours.cpp
          novelty_score.cpp odin.cpp opinions.cpp pcbs.cpp pcmo.cpp prototype_learner.cpp prototypes.cpp
          repeated_passes.cpp score_method.cpp softmax.cpp softmax_evidence.cpp temperature.cpp temperature_fit.cpp
  PUBLIC BeliefScope::belief
  PRIVATE Eigen3::Eigen fmt::fmt hwy::hwy)

# The library that other programs link. It exports its one header, and nothing of the layers inside it.
add_library(beliefscope_core SHARED api/calibrated_belief.cpp)
add_library(BeliefScope::core ALIAS beliefscope_core)
target_sources(beliefscope_core PUBLIC FILE_SET HEADERS BASE_DIRS api FILES api/beliefscope/calibrated_belief.h)
target_compile_features(beliefscope_core PUBLIC cxx_std_20)
target_link_libraries(beliefscope_core PRIVATE BeliefScope::methods)
target_link_options(beliefscope_core PRIVATE LINKER:--exclude-libs,ALL)
set_target_properties(beliefscope_core PROPERTIES
  OUTPUT_NAME beliefscope EXPORT_NAME core SOVERSION 0 CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_layer(metrics
  SOURCES calibration.cpp detection.cpp reject_curve.cpp resampling.cpp risk_control.cpp set_scores.cpp
  PUBLIC BeliefScope::belief)

# Static, so that each program links LibTorch itself and binds to its BLAS, not the slow one that OpenCV brings.
add_layer(network
  SOURCES autoencoder.cpp blueprint.cpp device.cpp freed_memory.cpp loss.cpp mlp.cpp model_file.cpp network.cpp
          network_thread.cpp output_choice.cpp resize.cpp tapped_graph.cpp tensor_accelerator.cpp traced_size.cpp
          trainer.cpp
  PUBLIC BeliefScope::base
  PRIVATE LibTorch::LibTorch fmt::fmt-header-only ${CMAKE_DL_LIBS})
# Without these, at::parallel_for compiles to a plain loop.
target_compile_options(beliefscope_network PRIVATE -fopenmp)
target_link_options(beliefscope_network INTERFACE -fopenmp)

add_layer(map
  SOURCES contours.cpp coverage.cpp grid.cpp hull.cpp learned_plane.cpp pca.cpp plane.cpp subspace.cpp
  PUBLIC BeliefScope::base
  PRIVATE BeliefScope::network Eigen3::Eigen)

add_layer(cluster
  SOURCES bootstrap.cpp clustering.cpp dissimilarity.cpp ecm.cpp ecm_method.cpp evclus.cpp focal_sets.cpp
          mass_network.cpp mixture.cpp nn_evclus.cpp one_class_svm.cpp pair_fit.cpp pairs.cpp partition.cpp start.cpp
  PUBLIC BeliefScope::belief
  PRIVATE BeliefScope::map Eigen3::Eigen fmt::fmt)

add_layer(data
  SOURCES alterations.cpp attribute_points.cpp cells.cpp class_names.cpp delimiter.cpp dissimilarities.cpp
          first_frame.cpp four_class.cpp hash.cpp headers.cpp
          idx.cpp image_folder.cpp image_source.cpp model_card.cpp npy.cpp npz.cpp preprocessing.cpp
          preprocessing_json.cpp recoding.cpp records.cpp saved_outputs.cpp shards.cpp
          table_content.cpp table_layout.cpp table_scores.cpp
          text_file.cpp text_table.cpp webp_orientation.cpp
  PUBLIC BeliefScope::base
  PRIVATE BeliefScope::network OpenCV::Modules PkgConfig::readers "${CSV_LIBRARY}" Eigen3::Eigen fmt::fmt
          nlohmann_json::nlohmann_json utf8cpp)

add_layer(study
  SOURCES analysis.cpp assembly.cpp attack.cpp attribute_study.cpp demos.cpp evaluation.cpp explanation.cpp export.cpp field.cpp filter.cpp
          goal.cpp image_runner.cpp keeping.cpp label_file.cpp labelling.cpp map_layer.cpp map_layout.cpp
          map_samples.cpp marks.cpp method_run.cpp model_import.cpp neighbours.cpp network_passes.cpp open_study.cpp
          output_cache.cpp pass_store.cpp plan.cpp plan_model.cpp preview.cpp probe.cpp project.cpp rearrange.cpp
          samples_csv.cpp saved_fit.cpp scatter.cpp selection_export.cpp set_reader.cpp settings.cpp settings_json.cpp
          spec.cpp study.cpp study_checks.cpp study_map.cpp summary.cpp trust.cpp
  PUBLIC BeliefScope::data BeliefScope::map BeliefScope::methods BeliefScope::metrics BeliefScope::network
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json utf8cpp)

add_layer(workbench
  SOURCES answer_charts.cpp charts.cpp comparison.cpp comparison_text.cpp ranking.cpp score_charts.cpp sweeps.cpp
  PUBLIC BeliefScope::study
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

add_layer(train
  SOURCES training.cpp training_data.cpp
  PUBLIC BeliefScope::study
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

add_layer(discover
  SOURCES cluster_layer.cpp cluster_text.cpp collection.cpp examples.cpp findings.cpp
  PUBLIC BeliefScope::cluster BeliefScope::study
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)

add_layer(fuse
  SOURCES conjunction.cpp frame.cpp frame_file.cpp fusion.cpp fusion_text.cpp joint_training.cpp panel.cpp
          softmax_learner.cpp strategies.cpp testimony.cpp
  PUBLIC BeliefScope::study
  PRIVATE Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json)

add_layer(teach
  SOURCES calculator.cpp datasets.cpp lesson.cpp live_network.cpp point_set.cpp scene.cpp shapes.cpp snapshot.cpp
          working.cpp
  PUBLIC BeliefScope::discover BeliefScope::fuse BeliefScope::study
  PRIVATE BeliefScope::workbench fmt::fmt)
