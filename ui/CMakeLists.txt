set(sources
  main_window render
  plots/belief_bars plots/class_intervals plots/figure_file plots/legend plots/map_painting plots/map_plot plots/plot
  plots/reject_plot
  state/job_lane state/pictures state/selection state/session
  style/marks style/theme style/words
  views/error_banner views/evaluate_view views/filter_bar views/gallery views/gallery_tile views/help views/inspector
  views/map_pointer views/map_view views/method_table views/open_dialog views/preprocessing_form views/start_page
  views/save_dialogs views/status_strip views/study_page views/study_panel
  widgets/controls widgets/parameter_form widgets/path_field widgets/row_chart)
list(TRANSFORM sources APPEND .cpp)

add_library(beliefscope_ui STATIC ${sources} "${PROJECT_SOURCE_DIR}/resources/resources.qrc")
add_library(BeliefScope::ui ALIAS beliefscope_ui)
set_target_properties(beliefscope_ui PROPERTIES AUTOMOC ON AUTORCC ON)
target_link_libraries(beliefscope_ui
  PUBLIC BeliefScope::study Qt6::Widgets QCustomPlotQt6::QCustomPlotQt6
  PRIVATE Qt6::Svg)
