#include "ui/label/class_dialog.h"

#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>

#include "core/label/classes.h"
#include "ui/style/words.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {
namespace {

class ClassDialog : public QDialog {
public:
    ClassDialog(ClassEdit edit, Marking& marking, QWidget* parent) : QDialog(parent), edit_(edit), marking_(marking) {
        const auto index = static_cast<int>(edit);
        named(this, "classDialog")
            ->setWindowTitle(QStringList{"New class", "Rename a class", "Merge two classes"}.at(index));
        setAttribute(Qt::WA_DeleteOnClose);
        for (QComboBox* box : {from_, into_}) box->addItems(texts(classes_));
        into_->setCurrentIndex(1);
        auto* form = new QFormLayout;
        QPushButton* confirm = onClick(makeButton(QStringList{"Add", "Rename", "Merge"}.at(index), "confirmClass"),
                                       this, &ClassDialog::accept);
        QVBoxLayout* layout = column(this, 18, 10);
        layout->addStrut(340);
        layout->addLayout(form);
        layout->addWidget(problem_);
        layout->addLayout(
            row({nullptr, onClick(makeButton("Cancel", "cancelClass"), this, &QDialog::reject), confirm}));
        form->addRow("Class", from_);
        form->addRow("Goes into", into_);
        form->addRow(edit == ClassEdit::New ? "Name" : "New name", name_);
        form->setRowVisible(from_, edit != ClassEdit::New);
        form->setRowVisible(into_, edit == ClassEdit::Merge);
        form->setRowVisible(name_, edit != ClassEdit::Merge);
        confirm->setDefault(true);
        (edit == ClassEdit::New ? static_cast<QWidget*>(name_) : from_)->setFocus();
    }

    void accept() override {
        const std::string name =
            edit_ == ClassEdit::Merge ? classes_.at(into_->currentIndex()) : name_->text().simplified().toStdString();
        if (const QString problem = problemWith(name); !problem.isEmpty()) {
            setRole(problem_, "alarm");
            return problem_->setText(problem);
        }
        if (edit_ == ClassEdit::New) marking_.label({}, {name});
        if (edit_ != ClassEdit::New) marking_.renameClass(classes_.at(from_->currentIndex()), name);
        QDialog::accept();
    }

private:
    QString problemWith(const std::string& name) const {
        if (edit_ == ClassEdit::Merge)
            return from_->currentIndex() == into_->currentIndex() ? "Choose two different classes." : "";
        const Words meaning = labelTyped(name, classes_);
        if (meaning.empty()) return "Type a name.";
        if (meaning.size() > 1 || meaning.front() == kOutOfDomainLabel)
            return "That name already has a meaning as a label.";
        const bool isOwn = edit_ == ClassEdit::Rename && meaning.front() == classes_.at(from_->currentIndex());
        return !isOwn && std::ranges::count(classes_, meaning.front()) > 0 ? "There is a class of that name already."
                                                                           : "";
    }

    ClassEdit edit_;
    Marking& marking_;
    Words classes_ = marking_.classes();
    QComboBox* from_ = makeComboBox("classFrom", "Class");
    QComboBox* into_ = makeComboBox("classInto", "Goes into");
    QLineEdit* name_ = named(new QLineEdit, "className");
    QLabel* problem_ = named(makeParagraph("Ctrl+Z undoes it.", "note"), "classProblem");
};

}  // namespace

void askToEditClasses(ClassEdit edit, Workspace& workspace, QWidget* parent) {
    auto* dialog = new ClassDialog(edit, workspace.marking, parent);
    QObject::connect(&workspace.session, &Session::studyReplaced, dialog, &QDialog::reject);
    dialog->open();
}

}  // namespace beliefscope::ui
