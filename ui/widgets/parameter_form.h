#pragma once

#include <QFormLayout>
#include <QWidget>

#include "core/base/parameters.h"

namespace beliefscope::ui {

/// Controls for whatever parameters a method or rule declares.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    /// Sliders are for what is quick enough to follow a drag.
    enum class Style { Fields, Sliders };
    explicit ParameterForm(Style style);

    /// `parameters` belongs to a catalogue, and outlives the form. The Tab key comes to its controls from `before`.
    void display(const std::vector<Parameter>& parameters, const ParameterValues& values, QWidget* before);

signals:
    void edited(const std::string& name, double value);

private:
    QWidget* makeControl(const Parameter& parameter);

    Style style_;
    QFormLayout* form_;
    const std::vector<Parameter>* parameters_ = nullptr;
};

}  // namespace beliefscope::ui
