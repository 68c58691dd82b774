#define CATCH_CONFIG_RUNNER
#include "tests/support/testing.h"

int main(int argc, char** argv) try {
    // The user's own cache, drafts and settings stay out of it.
    const beliefscope::TemporaryFolder home;
    for (const char* name : {"XDG_CACHE_HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        ::setenv(name, (home.path() / name).c_str(), 1);
    return Catch::Session().run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << error.what() << std::endl;
    return 1;
}
