#include "ui/view/palette.h"

#include <vtkColorTransferFunction.h>
#include <vtkNew.h>

namespace sway {
namespace {

/// Evenly spaced stops, blended in CIELAB so that equal steps look equal.
std::vector<Colour> blend(const std::vector<Colour>& stops) {
    const vtkNew<vtkColorTransferFunction> function;
    function->SetColorSpaceToLab();
    double position = 0;
    for (const auto& [red, green, blue] : stops) {
        function->AddRGBPoint(position++, red, green, blue);
    }
    std::vector<Colour> colours(256);
    for (std::size_t i = 0; i < colours.size(); ++i) {
        function->GetColor((position - 1) * static_cast<double>(i) / 255, colours[i].data());
    }
    return colours;
}

}  // namespace

const std::vector<Colour>& colourMap(Colouring colouring) {
    // The lightness rises from about 60 to 95.
    static const auto magnitude =
        blend({rgb(0x6f8ff0), rgb(0xd48ce0), rgb(0xffa494), rgb(0xffcf70), rgb(0xf7f5a0)});
    static const auto diverging =
        blend({rgb(0x5cc8ff), rgb(0x4f93d6), rgb(0x787d8a), rgb(0xdb6a58), rgb(0xffa062)});
    return isSigned(colouring) ? diverging : magnitude;
}

}  // namespace sway
