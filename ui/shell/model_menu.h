#pragma once

#include <QMenu>

#include "ui/state/session.h"

namespace beliefscope::ui {

/// The Model menu: training, ensembles, evidence, attacks and saved fits.
class ModelMenu : public QMenu {
    Q_OBJECT

public:
    ModelMenu(Session& session, QWidget* window);

    void addModels(const std::vector<fs::path>& files);

    void useFit(const fs::path& file);

signals:
    void trainingWanted();

private:
    void addEntry(const QString& title, const std::function<bool(const Study&)>& isOffered,
                  const std::function<void()>& act);
    void change(const std::function<void(StudySpec&)>& edit);
    void askForModels();
    void askForAttack();
    void askToSaveFit();

    Session& session_;
};

}  // namespace beliefscope::ui
