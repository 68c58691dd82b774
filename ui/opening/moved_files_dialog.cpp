#include "ui/opening/moved_files_dialog.h"

#include "core/project/drafts.h"
#include "core/study/options.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

MovedFilesDialog::MovedFilesDialog(Project project, QWidget* parent)
    : QDialog(parent), project_(std::move(project)), missing_(missingFiles(project_.spec)) {
    named(this, "movedFiles")->setWindowTitle("Find moved files");
    setAttribute(Qt::WA_DeleteOnClose);
    QVBoxLayout* layout = column(this, 20, 6);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(640);
    layout->addWidget(
        makeParagraph("These are no longer where the project left them. Find one, and those that moved with it are "
                      "found too. Leave a field empty to go on without that file."));
    for (std::size_t i = 0; i < missing_.size(); ++i) {
        fields_.push_back(new PathField(PathField::Kind::Anything, QString("found%1").arg(i), "where it is now"));
        layout->addSpacing(6);
        layout->addWidget(makeParagraph(breakable(text(missing_[i].string())), "note"));
        layout->addWidget(fields_.back());
        connect(fields_.back(), &PathField::changed, this, [this, i] { fillOthers(i); });
    }
    QPushButton* cancel = onClick(makeButton("Cancel", "cancelMoved"), this, &QDialog::reject);
    QPushButton* open = onClick(makeButton("Open", "confirmMoved"), this, &QDialog::accept);
    layout->addWidget(problem_);
    layout->addLayout(row({nullptr, cancel, open}));
    open->setDefault(true);
}

void MovedFilesDialog::fillOthers(std::size_t index) {
    if (!isThere(fields_[index]->path())) return;
    StudySpec trial{.outOfDomain = missing_};
    relocate(trial, missing_[index], fields_[index]->path());
    for (std::size_t i = 0; i < missing_.size(); ++i) {
        if (fields_[i]->path().empty() && trial.outOfDomain[i] != missing_[i])
            fields_[i]->setPath(trial.outOfDomain[i]);
    }
}

void MovedFilesDialog::accept() {
    Project found = project_;
    found.isChanged = true;
    StudySpec added{.added = found.spec.added};
    for (fs::path* path : pathsOf(found.spec)) {
        const auto place = std::find(missing_.begin(), missing_.end(), *path);
        if (place == missing_.end()) continue;
        *path = fields_[place - missing_.begin()]->path();
        if (!path->empty()) relocate(added, *place, *path);
    }
    found.spec.added = added.added;
    std::erase(found.spec.outOfDomain, fs::path());
    if (found.spec.data.empty()) return problem_->setText("The project cannot open without its data.");
    if (const auto still = missingFiles(found.spec); !still.empty())
        return problem_->setText("There is no file or folder " + text(still.front().string()));
    emit repaired(found);
    QDialog::accept();
}

}  // namespace beliefscope::ui
