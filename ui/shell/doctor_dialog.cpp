#include "ui/shell/doctor_dialog.h"

#include <QApplication>
#include <QClipboard>
#include <QFormLayout>
#include <QScrollArea>

#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

DoctorDialog::DoctorDialog(Background& background, QWidget* parent) : QDialog(parent), findings_(new QFormLayout) {
    named(this, "doctorDialog")->setWindowTitle("Check the GPU and the libraries");
    named(conclusion_, "checkupConclusion");
    progress_->setTextVisible(false);
    findings_->setHorizontalSpacing(18);
    setHelp(copy_, "Copies all of this as text, for a bug report.");
    QPushButton* close = makeButton("Close", "closeCheckup");
    close->setDefault(true);
    auto* content = new QWidget;
    QVBoxLayout* lines = column(content, 16, 12, {conclusion_, progress_});
    lines->addLayout(findings_);
    lines->addStretch();
    column(this, 12, 10, {scrollingPane(content, 0)})->addLayout(row({nullptr, copy_, close}, 6));
    resize(scaled(760), scaled(520));

    background.waitFor(lane_);
    onClick(close, this, &QDialog::accept);
    onClick(copy_, this, [this] { QApplication::clipboard()->setText(report_); });
    connect(this, &QDialog::finished, &lane_, &JobLane::cancel);
    connect(&lane_, &JobLane::failed, conclusion_, &QLabel::setText);
    connect(&lane_, &JobLane::activityChanged, this, [this] {
        progress_->setVisible(lane_.isBusy());
        showProgress(*progress_, lane_.isBusy(), lane_.progress());
    });
}

void DoctorDialog::open() {
    display({.conclusion = "Running a small network on each device…"});
    lane_.replace([this](const Job& job, const JobLane::Post&) {
        return [this, checkup = checkDevices(job)] { display(checkup); };
    });
    QDialog::open();
}

void DoctorDialog::display(const Checkup& checkup) {
    report_ = text(checkupText(checkup));
    copy_->setEnabled(!checkup.trials.empty());
    conclusion_->setText(text(checkup.conclusion));
    while (findings_->rowCount() > 0) findings_->removeRow(0);
    const auto add = [this](const std::string& subject, const std::string& finding, const char* role) {
        findings_->addRow(makeLabel(text(subject), "muted"), makeParagraph(breakable(text(finding)), role));
    };
    for (const auto& [subject, finding] : checkup.facts) add(subject, finding, "");
    if (!checkup.trials.empty()) findings_->addRow(makeLabel("A SMALL NETWORK, ON IMAGES OF 28×28 PIXELS", "section"));
    for (const DeviceTrial& trial : checkup.trials)
        add(trial.title(), describeTrial(trial), trial.failure.empty() ? "" : "alarm");
}

}  // namespace beliefscope::ui
