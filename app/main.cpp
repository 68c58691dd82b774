#include <iostream>

#include "app/commands.h"
#include "app/flags.h"

namespace {

constexpr int kBadInput = 1;
constexpr int kBadUsage = 2;

int complain(const char* message, int status) {
    std::cerr << "beliefscope: " << message << (status == kBadUsage ? "\nTry --help.\n" : "\n");
    return status;
}

std::string withAnswer(const beliefscope::Question& question) {
    using Topic = beliefscope::Question::Topic;
    const std::string cause = question.what();
    if (question.topic == Topic::TableKind)
        return cause + ". Say which with --table-kind logits or --table-kind attributes";
    if (question.topic == Topic::ModelOutput) return cause + ". Say which with --model-output N";
    return cause + ". If you trust where it came from, add --trust-model";
}

int run(int argc, char** argv) {
    CLI::App program(
        "BeliefScope shows what an image classifier is unsure of, and why. With no command it opens its window.",
        "beliefscope");
    program.set_version_flag("--version", "BeliefScope " BELIEFSCOPE_VERSION);
    program.require_subcommand(0, 1);
    beliefscope::app::addAnalyzeCommand(program);
    beliefscope::app::addRenderCommand(program);
    beliefscope::app::addCompareCommand(program);
    beliefscope::app::addReportCommand(program);
    beliefscope::app::addDiffCommand(program);
    beliefscope::app::addSuggestCommand(program);
    beliefscope::app::addTrainCommand(program);
    beliefscope::app::addFuseCommand(program);
    beliefscope::app::addClusterCommand(program);
    beliefscope::app::addImportCommand(program);
    beliefscope::app::addExportCommand(program);
    beliefscope::app::addListCommand(program);
    beliefscope::app::addDoctorCommand(program);
    beliefscope::app::addWindowCommand(program);
    try {
        program.parse(argc, argv);
        return 0;
    } catch (const CLI::Success& helpOrVersion) {
        return program.exit(helpOrVersion);
    }
}

int statusOfRun(int argc, char** argv) try { return run(argc, argv); } catch (const CLI::Error& error) {
    return complain(error.what(), kBadUsage);
} catch (const beliefscope::UsageError& error) {
    return complain(error.what(), kBadUsage);
} catch (const beliefscope::Question& question) {
    return complain(withAnswer(question).c_str(), kBadInput);
} catch (const std::bad_alloc&) {
    return complain("there is not enough memory for this study", kBadInput);
} catch (const std::exception& error) {
    return complain(error.what(), kBadInput);
}

}  // namespace

int main(int argc, char** argv) {
    const int status = statusOfRun(argc, argv);
    // Exit at once, because LibTorch's static destructors take a tenth of a second.
    std::cout.flush();
    std::quick_exit(status);
}
