#pragma once

#include <QFormLayout>
#include <QWidget>

#include "core/base/parameters.h"

namespace beliefscope::ui {

/// Controls for whatever parameters a method or rule declares.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    /// How numbers are edited. Use sliders only if the result updates fast enough to follow a drag.
    enum class Style { Fields, Sliders };
    explicit ParameterForm(Style style);

    /// Shows controls for `parameters`, which must outlive the form. They follow `before` in the tab order.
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
