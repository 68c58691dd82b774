set(sources
  main_window render
  inspect/inspect_view inspect/neighbour_strip inspect/occlusion_pane inspect/sweep_strip inspect/what_if_pane
  opening/import_dialog opening/intake opening/mapping_table opening/moved_files_dialog opening/open_dialog
  opening/preprocessing_form opening/preview_pane opening/project_files
  plots/belief_bars plots/class_intervals plots/figure_file plots/legend plots/map_painting plots/map_plot plots/plot
  plots/reject_plot plots/scatter_plot
  state/job_lane state/marking state/pictures state/selection state/session
  style/marks style/pixels style/theme style/words
  views/error_banner views/evaluate_view views/filter_bar views/findings_list views/gallery views/gallery_tile
  views/help views/inspector views/map_pointer views/map_view views/method_table views/pinned_pane
  views/save_dialogs views/selection_bar views/start_page views/status_strip views/study_page views/study_panel
  views/table_page
  widgets/controls widgets/flow_layout widgets/parameter_form widgets/path_field widgets/row_chart)
list(TRANSFORM sources APPEND .cpp)

add_library(beliefscope_ui STATIC ${sources} "${PROJECT_SOURCE_DIR}/resources/resources.qrc")
add_library(BeliefScope::ui ALIAS beliefscope_ui)
set_target_properties(beliefscope_ui PROPERTIES AUTOMOC ON AUTORCC ON)
target_link_libraries(beliefscope_ui
  PUBLIC BeliefScope::study Qt6::Widgets QCustomPlotQt6::QCustomPlotQt6
  PRIVATE Qt6::Svg)
