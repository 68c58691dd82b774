#pragma once

#include <QLineEdit>

#include "core/base/paths.h"

namespace beliefscope::ui {

/// A field for a path, which the user can type, drop or browse for.
class PathField : public QWidget {
    Q_OBJECT

public:
    enum class Kind { Model, Samples, Labels, ClassNames, ImportSource, Checkpoint, NewModel, AnyFile, Anything };
    PathField(Kind kind, const QString& name, const QString& placeholder);

    fs::path path() const;
    void setPath(const fs::path& path) { edit_->setText(QString::fromStdString(path.string())); }

    /// Proposes a file of this name among the user's models, unless the user has chosen a path. An empty name clears
    /// it.
    void suggestModel(const QString& name);

signals:
    void changed();
    /// The user pressed Enter in the field.
    void entered();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addBrowseButton(const QString& title, const QString& fileFilter, bool isNew = false);

    fs::path suggested_;
    QLineEdit* edit_;
};

}  // namespace beliefscope::ui
