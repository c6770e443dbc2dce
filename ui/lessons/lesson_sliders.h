#pragma once

#include "ui/panels/error_meter.h"
#include "ui/panels/panel.h"

namespace sway {

/// The few sliders of a presentation. One that the scene has no use for is hidden.
class LessonSliders : public Panel {
public:
    explicit LessonSliders(Session& session);

    /// The names are among sliderNames().
    void setNames(std::vector<std::string> names);

private:
    void refresh() override;

    std::vector<std::string> names_;
    std::vector<SliderField*> fields_;  ///< They are in the order of sliderNames().
    std::vector<double> ends_;
    ErrorMeter* meter_;
};

}  // namespace sway
