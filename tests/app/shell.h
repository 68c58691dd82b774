#pragma once

#include <nlohmann/json.hpp>

#include <QProcess>

#include "core/base/files.h"
#include "tests/support/samples.h"

namespace beliefscope::test {

using Json = nlohmann::json;

struct Outcome {
    int status = 0;
    std::string out;
    std::string error;
};

/// The real program, with no display, in a folder of its own.
class Shell {
public:
    Shell() {
        for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    }

    void start(QProcess& process, const QString& arguments) const {
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(folder.path().c_str());
        const QStringList command = QStringList{BELIEFSCOPE_PROGRAM} + QProcess::splitCommand(arguments);
        if (limits.isEmpty()) return process.start(command.front(), command.mid(1));
        process.start("prlimit", limits + command);
    }

    Outcome run(const QString& arguments) const {
        QProcess process;
        start(process, arguments);
        REQUIRE(process.waitForFinished(180000));
        REQUIRE(process.exitStatus() == QProcess::NormalExit);
        return {process.exitCode(), process.readAllStandardOutput().toStdString(),
                process.readAllStandardError().toStdString()};
    }

    std::string succeed(const QString& arguments) const {
        const Outcome outcome = run(arguments);
        INFO(outcome.error);
        REQUIRE(outcome.status == 0);
        return outcome.out;
    }

    TemporaryFolder folder;
    /// As prlimit takes them.
    QStringList limits;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
};

}  // namespace beliefscope::test
