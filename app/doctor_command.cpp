#include "app/commands.h"
#include "app/flags.h"
#include "core/run/doctor.h"

namespace beliefscope::app {

void addDoctorCommand(CLI::App& program) {
    program
        .add_subcommand("doctor", "Name the GPU, its driver and the libraries, and try a small model on each device")
        ->callback([] {
            const Checkup checkup = checkDevices(ProgressLine().job());
            print(checkupText(checkup));
        });
}

}  // namespace beliefscope::app
