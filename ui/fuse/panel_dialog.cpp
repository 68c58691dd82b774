#include "ui/fuse/panel_dialog.h"

#include <QFormLayout>

#include "ui/style/words.h"

namespace beliefscope::ui {

PanelDialog::PanelDialog(QWidget* parent) : QDialog(parent), form_(new QFormLayout) {
    named(this, "panelDialog")->setWindowTitle("Models to fuse");
    setMinimumWidth(820);
    kind_->addItems(
        {"Models, to be run on the same samples", "Saved outputs for the same samples, a file for each model"});
    addFormRow(*form_, "Data", "The samples to examine.", data_);
    addFormRow(*form_, "Labels", "A label may name a class of any of the models, or a fine class.", labels_);
    addFormRow(*form_, "Reference set",
               "With it, each model's masses come from prototypes that are fitted to its features.", reference_);
    addFormRow(*form_, "Reference labels", "The same for the reference set.", referenceLabels_);
    addFormRow(*form_, "Frame", "A table with the columns model, class and fine.", frame_);
    QPushButton* cancel = onClick(makeButton("Cancel", {}), this, &QDialog::reject);
    QPushButton* fuse = onClick(makeButton("Fuse", "fuseModels", "primary"), this, &PanelDialog::finish);
    fuse->setDefault(true);
    QVBoxLayout* layout = column(this, 16, 10, {kind_});
    layout->addLayout(grid_);
    layout->addLayout(row({more_, nullptr}));
    layout->addLayout(form_);
    addAll(layout, {problem_, nullptr});
    layout->addLayout(row({nullptr, cancel, fuse}));
    for (int member = 0; member < 3; ++member) addMember();

    connect(kind_, &QComboBox::currentIndexChanged, this, &PanelDialog::followKind);
    onClick(more_, this, &PanelDialog::addMember);
}

void PanelDialog::addMember() {
    using Kind = PathField::Kind;
    const int line = static_cast<int>(members_.size());
    const QString number = QString::number(line + 1);
    const MemberFields& fields = members_.emplace_back(
        MemberFields{new PathField(Kind::AnyFile, "fuseModel" + number, line < 2 ? "Its file" : "Optional"),
                     new PathField(Kind::ClassNames, "fuseClasses" + number, "Class names"),
                     new PathField(Kind::AnyFile, "fuseSavedReference" + number, "Reference outputs")});
    setHelp(fields.classes, "Only for a model whose own files do not name its classes.");
    setHelp(fields.savedReference, "Optional: its outputs for a labelled reference set.");
    int place = 0;
    for (QWidget* part : std::initializer_list<QWidget*>{makeLabel("Model " + number), fields.file, fields.classes,
                                                         fields.savedReference})
        grid_->addWidget(part, line, place++);
    more_->setEnabled(members_.size() < kMostFusedModels);
    followKind();
}

void PanelDialog::suggest(const PanelSpec& spec) {
    if (spec.members.empty() || std::exchange(suggested_, spec) == spec) return;
    const StudySpec& first = spec.members.front();
    kind_->setCurrentIndex(first.model.empty() ? 1 : 0);
    while (members_.size() < std::min(spec.members.size(), kMostFusedModels)) addMember();
    for (std::size_t m = 0; m < members_.size(); ++m) {
        const StudySpec member = m < spec.members.size() ? spec.members[m] : StudySpec();
        members_[m].file->setPath(first.model.empty() ? member.data : member.model);
        members_[m].classes->setPath(member.classes);
        members_[m].savedReference->setPath(first.model.empty() ? member.reference : "");
    }
    data_->setPath(first.data);
    labels_->setPath(first.labels);
    reference_->setPath(first.reference);
    referenceLabels_->setPath(first.referenceLabels);
    frame_->setPath(spec.frameFile);
}

void PanelDialog::followKind() {
    const bool areSaved = kind_->currentIndex() == 1;
    for (const MemberFields& fields : members_) fields.savedReference->setVisible(areSaved);
    for (PathField* field : {data_, reference_}) form_->setRowVisible(field, !areSaved);
}

void PanelDialog::finish() {
    const bool areSaved = kind_->currentIndex() == 1;
    PanelFiles files{.common = {.labels = labels_->path(), .referenceLabels = referenceLabels_->path()},
                     .frameFile = frame_->path()};
    if (!areSaved) {
        files.common.data = data_->path();
        files.common.reference = reference_->path();
    }
    for (const MemberFields& fields : members_) {
        if (fields.file->path().empty()) continue;
        files.members.push_back(fields.file->path());
        files.classes.push_back(fields.classes->path());
        if (areSaved) files.savedReferences.push_back(fields.savedReference->path());
    }
    problem_->setText(files.members.size() < 2                 ? "Choose two models at least."
                      : !areSaved && files.common.data.empty() ? "Choose the data to run them on."
                                                               : "");
    if (!problem_->text().isEmpty()) return;
    PanelSpec spec = files.spec();
    for (StudySpec& member : spec.members) {
        // A suggested model keeps the options that the dialog has no fields for.
        const auto known = std::ranges::find(suggested_.members, member.model, &StudySpec::model);
        if (known == suggested_.members.end() || member.model.empty()) continue;
        member.preprocessing = known->preprocessing;
        member.followsExif = known->followsExif;
        member.modelOutput = known->modelOutput;
    }
    accept();
    emit chosen(spec);
}

}  // namespace beliefscope::ui
