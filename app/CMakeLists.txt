add_executable(beliefscope
  analyze_command.cpp cluster_command.cpp compare_command.cpp console.cpp fuse_command.cpp import_command.cpp main.cpp
  render_command.cpp scene_options.cpp study_options.cpp train_command.cpp window_command.cpp)
target_compile_definitions(beliefscope PRIVATE BELIEFSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(beliefscope PRIVATE BeliefScope::ui CLI11::CLI11)
