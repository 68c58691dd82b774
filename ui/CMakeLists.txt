file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
set(state_sources ${sources})
list(FILTER state_sources INCLUDE REGEX "state|feed|source|playground.cpp")
watch_threads_in(${state_sources})

add_library(beliefscope_ui STATIC ${sources} "${PROJECT_SOURCE_DIR}/resources/resources.qrc")
add_library(BeliefScope::ui ALIAS beliefscope_ui)
set_target_properties(beliefscope_ui PROPERTIES AUTOMOC ON AUTORCC ON)
target_link_libraries(beliefscope_ui
  PUBLIC BeliefScope::scene BeliefScope::train Qt6::Widgets QCustomPlotQt6::QCustomPlotQt6
  PRIVATE Qt6::Svg)
target_precompile_headers(beliefscope_ui PRIVATE
  <qcustomplot.h> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QPushButton> <QScrollArea> <QThreadPool>
  <filesystem> <map> <random> <span> <stop_token>)
# Each folder is compiled as one batch.
set_target_properties(beliefscope_ui PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  string(REGEX REPLACE ".*/(.+)/.*" "\\1" folder "${source}")
  set_property(SOURCE "${source}" PROPERTY UNITY_GROUP ${folder})
endforeach()
if(BELIEFSCOPE_SANITIZER)
  target_compile_options(beliefscope_ui PRIVATE -O0)  # it compiles in a third of the time
else()
  target_compile_options(beliefscope_ui PRIVATE $<$<CONFIG:Release>:-O1>)
  # Only these files loop over every sample or pixel.
  file(GLOB hot map/*_painting.cpp viewer/*_painting.cpp plots/dot_layer.cpp plots/marker_stamp.cpp state/selection.cpp)
  set_property(SOURCE ${hot} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
  set_property(SOURCE ${hot} PROPERTY SKIP_PRECOMPILE_HEADERS ON)  # GCC 12 crashes on one made at another -O level
endif()
