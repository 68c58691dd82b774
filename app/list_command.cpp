#include "app/commands.h"
#include "app/flags.h"
#include "core/export/folder_listing.h"

namespace beliefscope::app {

void addListCommand(CLI::App& program) {
    const auto folder = std::make_shared<fs::path>();
    CLI::App& command = *program.add_subcommand("list", "Print a folder's images and their class folders, as JSON");
    addPath(command, "--data", "DIR", *folder, "The folder")->required();
    command.callback([folder] { print(folderListingJson(*folder, ProgressLine().job())); });
}

}  // namespace beliefscope::app
