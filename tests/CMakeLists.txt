find_package(Catch2 2.13 REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

# The tests' own code does little work, and compiles several times faster unoptimised.
add_compile_options(-O0)

# A test is taken to hang after a time that allows for a sanitizer, under which matrix products are far slower.
set(slowdown 1)
if(BELIEFSCOPE_SANITIZER)
  set(slowdown 5)
endif()
math(EXPR suite_seconds "2400 * ${slowdown}")
set_property(SOURCE support/window_driver.cpp APPEND PROPERTY COMPILE_DEFINITIONS BELIEFSCOPE_SLOWDOWN=${slowdown})

add_library(test_main OBJECT support/main.cpp)
target_link_libraries(test_main PUBLIC BeliefScope::base Catch2::Catch2)
add_library(test_samples STATIC support/samples.cpp)
target_link_libraries(test_samples PUBLIC BeliefScope::export Catch2::Catch2 PRIVATE fmt::fmt)

# These two link neither Qt nor OpenCV, so they run on any machine that has LibTorch.
add_executable(network_tests
  core/inference/accelerator_test.cpp core/inference/gpu_failure_test.cpp core/inference/mlp_test.cpp
  core/inference/network_test.cpp core/inference/training_test.cpp)
add_library(loss_values OBJECT support/loss_values.cpp)
target_link_libraries(loss_values PRIVATE BeliefScope::torch LibTorch::LibTorch)
target_link_libraries(network_tests PRIVATE test_main loss_values BeliefScope::torch)
add_executable(network_bench bench/network_bench.cpp)
target_link_libraries(network_bench PRIVATE BeliefScope::torch LibTorch::LibTorch)

# A libcuda.so.1 with no card behind it, which also serves as LibTorch's CUDA back end.
add_library(stand_in_gpu SHARED support/stand_in_gpu/back_end.cpp support/stand_in_gpu/driver.cpp)
target_include_directories(stand_in_gpu PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(stand_in_gpu PRIVATE LibTorch::LibTorch)
set(stand_in_folder "${CMAKE_CURRENT_BINARY_DIR}/stand-in-gpu")
set_target_properties(stand_in_gpu PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY "${stand_in_folder}")
# Python loads it too, and has no sanitizer.
set_target_properties(stand_in_gpu PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra" LINK_OPTIONS "")

# The readers must link without LibTorch, and this program shows that they do.
add_executable(reader_tests core/io/readers_test.cpp)
target_link_libraries(reader_tests PRIVATE test_main BeliefScope::open)

foreach(name browse_bench layout_bench)
  add_executable(${name} bench/${name}.cpp)
  target_compile_options(${name} PRIVATE -O3)  # else its copies of inline functions would slow the library
  target_link_libraries(${name} PRIVATE BeliefScope::export fmt::fmt)
endforeach()

add_executable(cluster_bench bench/cluster_bench.cpp)
target_compile_options(cluster_bench PRIVATE -O3)
target_link_libraries(cluster_bench PRIVATE BeliefScope::cluster BeliefScope::io fmt::fmt)

foreach(name neighbour_bench pcbs_bench)
  add_executable(${name} bench/${name}.cpp)
  target_compile_options(${name} PRIVATE -O3)
  target_link_libraries(${name} PRIVATE BeliefScope::io BeliefScope::methods fmt::fmt)
endforeach()

add_executable(window_bench bench/window_bench.cpp)
target_compile_options(window_bench PRIVATE -O3)
target_link_libraries(window_bench PRIVATE BeliefScope::ui Qt6::Test nlohmann_json::nlohmann_json)

foreach(name label_bench viewer_bench)
  add_executable(${name} bench/${name}.cpp)
  target_compile_options(${name} PRIVATE -O3)
  target_link_libraries(${name} PRIVATE BeliefScope::ui)
endforeach()

add_executable(map_bench bench/map_bench.cpp)
target_compile_options(map_bench PRIVATE -O3)
target_link_libraries(map_bench PRIVATE BeliefScope::ui fmt::fmt)

add_executable(core_tests
  core/api/loaded_fit_test.cpp
  core/audit/batch_test.cpp core/audit/difference_test.cpp core/audit/duplicates_test.cpp
  core/belief/beliefs_test.cpp core/belief/mass_function_test.cpp core/belief/rules_test.cpp
  core/cluster/cluster_test.cpp
  core/io/arrays_test.cpp core/io/images_test.cpp core/io/model_card_test.cpp core/io/tables_test.cpp
  core/io/fuzz_test.cpp core/io/masks_test.cpp core/io/other_tools_test.cpp core/io/text_test.cpp
  core/discover/collection_test.cpp
  core/fuse/fusion_test.cpp
  core/inference/onnx_test.cpp
  core/label/classes_test.cpp core/label/head_test.cpp core/label/model_export_test.cpp
  core/learn/algebra_test.cpp core/learn/labelling_test.cpp core/learn/umap_test.cpp
  core/map/map_test.cpp
  core/methods/calibrated_test.cpp core/methods/catalogue_test.cpp core/methods/evidential_test.cpp
  core/methods/logit_methods_test.cpp core/methods/pcbs_test.cpp core/methods/scores_test.cpp
  core/metrics/metrics_test.cpp
  core/study/accelerated_test.cpp core/study/engines_test.cpp
  core/study/analysis_test.cpp core/study/cache_test.cpp core/study/cifar_test.cpp core/study/demos_test.cpp
  core/study/inspection_test.cpp core/study/labels_test.cpp core/study/maps_test.cpp core/study/open_study_test.cpp
  core/study/goals_test.cpp core/study/passes_test.cpp core/study/project_test.cpp core/study/real_files_test.cpp
  core/study/scale_test.cpp core/study/sharing_test.cpp core/study/options_test.cpp
  core/study/label_errors_test.cpp core/study/promises_test.cpp core/study/groups_test.cpp
  core/teach/lessons_test.cpp core/teach/playground_test.cpp
  core/train/training_test.cpp
  core/where/places_test.cpp
  core/workbench/workbench_test.cpp)
target_link_libraries(core_tests PRIVATE
  test_main test_samples BeliefScope::core BeliefScope::scene BeliefScope::train
  PkgConfig::readers OpenCV::Modules Eigen3::Eigen fmt::fmt hwy::hwy)
target_precompile_headers(core_tests PRIVATE support/samples.h)

add_executable(ui_tests support/window_driver.cpp
  ui/auditing_test.cpp ui/browsing_test.cpp ui/evidential_test.cpp ui/inspecting_test.cpp ui/keeping_test.cpp
  ui/labelling_test.cpp ui/maps_test.cpp ui/nothing_lost_test.cpp ui/pages_test.cpp
  ui/opening_test.cpp ui/plots_test.cpp ui/previewing_test.cpp ui/teaching_test.cpp ui/walk_test.cpp
  ui/viewing_test.cpp ui/workbench_test.cpp)
target_link_libraries(ui_tests PRIVATE test_main test_samples BeliefScope::ui Qt6::Test)
target_precompile_headers(ui_tests PRIVATE support/window_driver.h)
add_library(qt_handovers OBJECT support/qt_handovers.cpp)
target_link_libraries(qt_handovers PRIVATE Qt6::Core)
target_link_options(qt_handovers INTERFACE
  LINKER:--wrap=_ZN11QThreadPool5startESt8functionIFvvEEi,--wrap=_ZN11QThreadPool11waitForDoneEi
  LINKER:--wrap=_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
if(BELIEFSCOPE_SANITIZER STREQUAL "thread")
  target_link_libraries(ui_tests PRIVATE qt_handovers)
endif()

add_executable(app_tests
  app/auditing_test.cpp app/commands_test.cpp app/engines_test.cpp app/evidential_test.cpp app/hardship_test.cpp
  app/keeping_test.cpp app/labelling_test.cpp app/teaching_test.cpp app/workbench_test.cpp)
target_link_libraries(app_tests PRIVATE test_main test_samples PkgConfig::readers Qt6::Gui nlohmann_json::nlohmann_json)
target_compile_definitions(app_tests PRIVATE BELIEFSCOPE_PROGRAM="$<TARGET_FILE:beliefscope>"
  BELIEFSCOPE_STAND_IN="${stand_in_folder}")
add_dependencies(app_tests beliefscope stand_in_gpu)

foreach(target core_tests network_tests ui_tests app_tests)
  compile_in_batches(${target} 6)
endforeach()

function(add_suite name)
  add_test(NAME ${name} COMMAND ${ARGN} --warn NoAssertions WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES TIMEOUT ${suite_seconds})
endfunction()

add_suite(core core_tests)
add_suite(readers reader_tests)
add_suite(network network_tests)
add_suite(ui ui_tests)
add_suite(app app_tests)
add_suite(walk ui_tests [walk])
add_suite(fuzz core_tests [fuzz])
add_suite(gpu network_tests [gpu])
add_suite(stand-in-network network_tests [gpu],[stand-in])
add_suite(stand-in-core core_tests [stand-in])
add_suite(cifar10 core_tests [cifar])
add_suite(real-files core_tests [real])

add_test(NAME gpu-build COMMAND tests/install/check_gpu_build.sh WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_property(TEST stand-in-network stand-in-core gpu-build PROPERTY ENVIRONMENT "LD_LIBRARY_PATH=${stand_in_folder}")

add_test(NAME install  COMMAND tests/install/check_install.sh "${PROJECT_BINARY_DIR}"
         WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

# Built here too, so that the compiler's warnings and the linters reach it.
add_executable(own_program ../examples/own_program/main.cpp)
target_link_libraries(own_program PRIVATE BeliefScope::core)
add_executable(saved_fit ../examples/own_program/saved_fit.cpp)
target_link_libraries(saved_fit PRIVATE BeliefScope::core)

# Third-party data, which is not part of the repository.
set(BELIEFSCOPE_TEST_DATA "${PROJECT_SOURCE_DIR}/../shared/data" CACHE PATH "The folder that holds cifar10.tar.xz")
set(unpacked "${CMAKE_CURRENT_BINARY_DIR}/data")
foreach(name cifar10 formats imagenet inspection photos saved-outputs tables)
  if(EXISTS "${BELIEFSCOPE_TEST_DATA}/${name}.tar.xz" AND NOT EXISTS "${unpacked}/${name}.done")
    file(ARCHIVE_EXTRACT INPUT "${BELIEFSCOPE_TEST_DATA}/${name}.tar.xz" DESTINATION "${unpacked}")
    file(TOUCH "${unpacked}/${name}.done")
  endif()
endforeach()

# These run in the Python environment that holds LibTorch, which the first import completes.
add_test(NAME first-import COMMAND beliefscope import timm/resnet18.a1_in1k --out first-import.pt)
set_tests_properties(first-import PROPERTIES FIXTURES_SETUP python LABELS python TIMEOUT 2400)
add_test(NAME onnx-peer WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
         COMMAND sh -c "exec \"\${BELIEFSCOPE_PYTHON:-$0}\" -m pip install --quiet -r tests/import/onnx_requirements.txt"
                 "${LIBTORCH_ROOT}/../../../../bin/python")
set_tests_properties(onnx-peer PROPERTIES FIXTURES_SETUP onnx FIXTURES_REQUIRED python LABELS python TIMEOUT 1800)
foreach(name engines formats line pipelines places shards sources)
  add_test(NAME ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
           COMMAND sh -c "exec \"\${BELIEFSCOPE_PYTHON:-$0}\" -B tests/import/test_${name}.py"
                   "${LIBTORCH_ROOT}/../../../../bin/python")
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED python LABELS python TIMEOUT 1800)
endforeach()

add_test(NAME wheel WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
         COMMAND sh -c "exec tests/install/check_wheel.sh \"\${BELIEFSCOPE_PYTHON:-$0}\""
                 "${LIBTORCH_ROOT}/../../../../bin/python")
set_tests_properties(wheel PROPERTIES FIXTURES_REQUIRED python LABELS python TIMEOUT 1800)

add_suite(steel ui_tests [steel])
add_suite(line-window ui_tests [line])
set_tests_properties(steel line-window PROPERTIES FIXTURES_REQUIRED python LABELS python)

set_tests_properties(engines line line-window places wheel PROPERTIES FIXTURES_REQUIRED "python;onnx")
set_tests_properties(gpu cifar10 real-files steel formats PROPERTIES SKIP_RETURN_CODE 77)
set_property(TEST cifar10 real-files steel engines formats line pipelines places shards PROPERTY ENVIRONMENT
  "BELIEFSCOPE_STAND_IN=${stand_in_folder}"
  "BELIEFSCOPE_TEST_DATA=${unpacked}" "BELIEFSCOPE_PROGRAM=$<TARGET_FILE:beliefscope>"
  "XDG_STATE_HOME=${CMAKE_CURRENT_BINARY_DIR}/state")
