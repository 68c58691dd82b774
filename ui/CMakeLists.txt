set(sources
  main_window render
  cluster/cluster_bar cluster/cluster_inspector cluster/cluster_panel cluster/cluster_plot cluster/cluster_state
  cluster/cluster_view cluster/shepard_plot
  evaluate/comparison_feed evaluate/evaluate_view evaluate/goal_pane evaluate/method_table evaluate/plot_pane
  evaluate/report
  fuse/frame_editor fuse/fuse_inspector fuse/fuse_state fuse/fuse_view fuse/panel_dialog fuse/strategy_pane
  inspect/inspect_view inspect/neighbour_strip inspect/occlusion_pane inspect/sweep_strip inspect/what_if_pane
  map/annotations map/field_feed map/field_painting map/layer_picker map/map_colours map/map_controls map/map_figure
  map/map_key map/map_plot map/map_pointer map/map_source map/map_view map/plane_plot map/sample_painting
  opening/import_dialog opening/intake opening/mapping_table opening/moved_files_dialog opening/open_dialog
  opening/preprocessing_form opening/preview_pane opening/project_files
  plots/belief_bars plots/chart_plot plots/class_intervals plots/figure_file plots/legend plots/opinion_pane plots/plot
  plots/reject_plot plots/scatter_plot
  state/background state/job_lane state/marking state/pictures state/selection state/session state/thumbnails
  style/marks style/pixels style/theme style/words
  teach/calculator_view teach/demo_stager teach/lesson_bar teach/lesson_menu teach/loss_plot teach/method_form
  teach/play_bar teach/playground teach/playground_page teach/point_tools teach/setup_panel teach/sheet
  teach/spaces_figure teach/worked_steps teach/working_charts teach/working_sheet
  train/train_dialog train/train_form
  views/error_banner views/evidence_pane views/figure_menu views/filter_bar views/findings_list views/gallery
  views/gallery_tile views/help views/inspector views/model_menu views/pinned_pane views/presentation
  views/save_dialogs views/selection_bar views/start_page views/status_strip views/study_page views/study_panel
  views/table_page
  widgets/class_picker widgets/controls widgets/flow_layout widgets/job_notice widgets/parameter_form
  widgets/path_field widgets/row_chart widgets/sample_grid widgets/settings_controls widgets/tile_grid)
list(TRANSFORM sources APPEND .cpp)
set(state_sources ${sources})
list(FILTER state_sources INCLUDE REGEX "state|feed|source|playground.cpp")
watch_threads_in(${state_sources})

add_library(beliefscope_ui STATIC ${sources} "${PROJECT_SOURCE_DIR}/resources/resources.qrc")
add_library(BeliefScope::ui ALIAS beliefscope_ui)
set_target_properties(beliefscope_ui PROPERTIES AUTOMOC ON AUTORCC ON)
target_link_libraries(beliefscope_ui
  PUBLIC BeliefScope::teach BeliefScope::train BeliefScope::workbench Qt6::Widgets QCustomPlotQt6::QCustomPlotQt6
  PRIVATE Qt6::Svg)
target_precompile_headers(beliefscope_ui PRIVATE
  <qcustomplot.h> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QLabel> <QPushButton> <QScrollArea> <QThreadPool>
  <filesystem> <map> <random> <span> <stop_token>)
if(BELIEFSCOPE_SANITIZER)
  target_compile_options(beliefscope_ui PRIVATE -O0)  # it compiles in a third of the time
endif()
