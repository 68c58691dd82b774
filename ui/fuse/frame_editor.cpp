#include "ui/fuse/frame_editor.h"

#include <QFileDialog>
#include <QHeaderView>

#include "core/base/files.h"
#include "core/fuse/frame_file.h"
#include "ui/style/words.h"
#include "ui/views/save_dialogs.h"

namespace beliefscope::ui {
namespace {

enum Column { Model, Class, Fine, Result };

QTableWidgetItem* fixedItem(const QString& words) {
    auto* item = new QTableWidgetItem(words);
    item->setFlags(Qt::ItemIsEnabled);
    return item;
}

}  // namespace

FrameEditor::FrameEditor(QWidget* parent) : QDialog(parent) {
    named(this, "frameEditor")->setWindowTitle("The common frame");
    resize(860, 580);
    table_->setColumnCount(4);
    table_->setHorizontalHeaderLabels({"Model", "Its class", "Is made of (edit this)", "So it stands for"});
    styleAsList(*table_);
    table_->setSelectionBehavior(QAbstractItemView::SelectItems);
    table_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                            QAbstractItemView::AnyKeyPressed | QAbstractItemView::EditKeyPressed);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->setColumnWidth(Class, 150);
    table_->setColumnWidth(Fine, 270);
    QPushButton* open = makeButton("Open a file…", "loadFrame");
    QPushButton* keep = makeButton("Save as…", "saveFrame");
    QPushButton* cancel = onClick(makeButton("Cancel", {}), this, &QDialog::reject);
    QVBoxLayout* layout = column(
        this, 16, 10,
        {makeParagraph("Classes of the same name are the same class. Where one model's class covers several of "
                       "another's, list them with semicolons between: top is made of “shirt; coat”. Write “anything "
                       "else” for a class that stands for all that its model's other classes do not cover.",
                       "muted")});
    layout->addWidget(table_, 1);
    layout->addWidget(status_);
    layout->addLayout(row({open, keep, nullptr, cancel, apply_}));
    for (QPushButton* button : {open, keep, cancel, apply_}) button->setAutoDefault(false);  // Enter edits a cell

    connect(table_, &QTableWidget::cellChanged, this, &FrameEditor::takeCell);
    onClick(open, this, [this] {
        const QString file =
            QFileDialog::getOpenFileName(this, "Open a frame", {}, "Tables (*.csv *.tsv *.txt);;All files (*)");
        if (!file.isEmpty()) load(file.toStdString());
    });
    onClick(keep, this, [this] {
        if (const auto file = askForFileToSave(this, "Save the frame", "frame.csv", "Tables (*.csv)")) save(*file);
    });
    onClick(apply_, this, [this] {
        accept();
        emit applied(refinements_);
    });
}

void FrameEditor::edit(std::vector<ModelClasses> models, Refinements refinements) {
    models_ = std::move(models);
    refinements_ = std::move(refinements);
    fill();
    open();
}

void FrameEditor::load(const fs::path& file) try {
    Refinements read = readFrameFile(file);
    buildFrame(models_, read);  // refuses unknown classes, which would have no row to remove them by
    refinements_ = std::move(read);
    fill();
} catch (const InputError& error) {
    complain(error.what());
}

void FrameEditor::save(const fs::path& file) try {
    writeFile(file, frameCsv(refinements_));
} catch (const InputError& error) {
    complain(error.what());
}

void FrameEditor::fill() {
    const QSignalBlocker quiet(table_);
    table_->setRowCount(0);
    for (const ModelClasses& model : models_) {
        int row = table_->rowCount();
        table_->setRowCount(row + static_cast<int>(model.classes.size()));
        for (const std::string& name : model.classes) {
            table_->setItem(row, Model, fixedItem(text(model.model)));
            table_->setItem(row, Class, fixedItem(text(name)));
            table_->setItem(row, Fine,
                            new QTableWidgetItem(texts(refinementOf(refinements_, model.model, name)).join("; ")));
            table_->setItem(row++, Result, fixedItem({}));
        }
    }
    check();
}

void FrameEditor::takeCell(int row) {
    Refinement changed{table_->item(row, Model)->text().toStdString(), table_->item(row, Class)->text().toStdString()};
    for (const QString& name : table_->item(row, Fine)->text().split(';')) {
        if (!name.trimmed().isEmpty()) changed.fine.push_back(name.trimmed().toStdString());
    }
    refinements_ = withRefinement(refinements_, changed);
    check();
}

void FrameEditor::check() {
    const QSignalBlocker quiet(table_);
    try {
        const Frame frame = buildFrame(models_, refinements_);
        int row = 0;
        for (const auto& images : frame.images) {
            for (const ClassSet& image : images)
                table_->item(row++, Result)
                    ->setText(classesThatFit(frame.classes, image.classes(), font(), table_->columnWidth(Fine)));
        }
        status_->setText(count(frame.classes.size()) + " fine classes. " + texts(frame.warnings).mid(0, 2).join(' '));
        setRole(status_, frame.warnings.empty() ? "" : "caution");
        apply_->setEnabled(true);
    } catch (const InputError& error) {
        complain(capitalised(error.what()) + '.');
        apply_->setEnabled(false);
    }
}

void FrameEditor::complain(const QString& message) {
    status_->setText(message);
    setRole(status_, "alarm");
}

}  // namespace beliefscope::ui
