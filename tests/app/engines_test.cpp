#include "tests/app/shell.h"

namespace beliefscope::test {
namespace {

class ShellWithGpu : public Shell {
public:
    ShellWithGpu() {
        environment.insert("LD_LIBRARY_PATH", BELIEFSCOPE_STAND_IN);
        writeColourFolders(folder / "data", 2);
        fs::copy_file(fixture("models/with-card.pt"), folder / "model.pt");
    }

    const QString analyze = "analyze --model model.pt --data data --method msp --json";
};

}  // namespace

TEST_CASE_METHOD(ShellWithGpu, "the doctor names the driver and the card, and tries each device") {
    const std::string report = succeed("doctor");
    CHECK_THAT(report, Contains("CUDA up to 13.0") && Contains("Stand-in GPU (compute capability 8.6, 8 GiB)") &&
                           Contains("LibTorch            2.11"));
    for (const char* trial : {"LibTorch on CPU     works", "OpenVINO on CPU     works", "LibTorch on cuda:0  works"})
        CHECK_THAT(report, Contains(trial));
    CHECK_THAT(report, Contains("images a second") && Contains("TorchScript models run on cuda:0"));
    const Json summary = Json::parse(succeed(analyze));
    CHECK((summary["engine"] == "LibTorch" && summary["device"] == "cuda:0"));

    environment.insert("STAND_IN_GPU_FAILS_IN", "digamma");
    environment.insert("STAND_IN_GPU_MESSAGE", "nvrtc is missing");
    CHECK_THAT(succeed("doctor"), Contains("nvrtc is missing") && Contains("cuda:0 failed its check"));
    environment.insert("STAND_IN_GPU_FAILS_IN", "convolution");
    CHECK_THAT(succeed("doctor"), Contains("fails: the model failed on cuda:0: nvrtc") && !Contains("traced"));
}

TEST_CASE_METHOD(ShellWithGpu, "an old driver or an old card leaves the work to the CPU, and says why") {
    const auto [name, value, reason] = GENERATE(table<const char*, const char*, const char*>(
        {{"STAND_IN_GPU_CUDA", "11040", "for CUDA up to 11.4"},
         {"STAND_IN_GPU_CAPABILITY", "61", "(compute capability 6.1, 8 GiB) cannot run this LibTorch"}}));
    environment.insert(name, value);
    const Outcome automatic = run(analyze);
    CHECK(Json::parse(automatic.out)["device"] == "cpu");
    CHECK_THAT(automatic.error, Contains("The GPU is not used") && Contains(reason) && Contains("./run"));
    const Outcome named = run(analyze + " --device cuda");
    CHECK(named.status == 1);
    CHECK_THAT(named.error, Contains("cannot run on cuda:0") && Contains(reason));
    CHECK_THAT(succeed("doctor"), Contains("Models run on the CPU, because") && Contains(reason));
}

}  // namespace beliefscope::test
