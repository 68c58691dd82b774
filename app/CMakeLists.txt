file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(beliefscope ${sources})
compile_in_batches(beliefscope 0)  # one batch, since CLI11's header costs more than all of these files
target_compile_options(beliefscope PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(beliefscope PRIVATE BELIEFSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(beliefscope PRIVATE BeliefScope::ui CLI11::CLI11)
