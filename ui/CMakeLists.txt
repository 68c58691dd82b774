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
if(BELIEFSCOPE_SANITIZER)
  target_compile_options(beliefscope_ui PRIVATE -O0)  # it compiles in a third of the time
endif()
