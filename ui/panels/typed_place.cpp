#include "ui/panels/typed_place.h"

#include <QRegularExpression>

#include "core/base/text.h"
#include "ui/panels/fields.h"

namespace sway {
namespace {

/// A comma parts the numbers, unless spaces or semicolons do; then it may be a decimal mark.
std::vector<double> typedNumbers(const QString& text) {
    static const QRegularExpression gap(R"(\s*[;<]\s*|\s*,\s+|\s+,?)");
    QStringList words = text.trimmed().split(gap);
    if (words.size() == 1) {
        words = text.split(',');
    }
    return transformed(words, [](const QString& word) {
        const std::optional<double> number = parseNumber(word);
        if (!number || std::abs(*number) > Range::largest) {
            throw InputError(
                formatted("{} is not a number. Type a length such as 5, or a place such as 4, 3.",
                          inQuotes(word.toStdString())));
        }
        return *number;
    });
}

}  // namespace

Vec3 typedPlace(const QString& text, const DrawingMode& drawing, int dimension) {
    const bool isOffset = text.trimmed().startsWith('@');
    const bool hasAngle = text.contains('<');
    const std::vector<double> numbers = typedNumbers(text.trimmed().mid(isOffset ? 1 : 0));
    if (std::ssize(numbers) > (hasAngle ? 2 : dimension)) {
        throw InputError(hasAngle ? "Type one length and one angle, such as 5<30."
                                  : formatted("A place here has {} coordinates.", dimension));
    }
    if (!drawing.anchor() && (isOffset || hasAngle || numbers.size() == 1)) {
        throw InputError("Click where to start first, or type that place, such as 0, 0.");
    }
    const Vec3 anchor = drawing.anchor().value_or(Vec3{});
    if (numbers.size() == 1) {
        const Vec3 toward = drawing.preview().place.value_or(anchor) - anchor;
        if (toward == Vec3{}) {
            throw InputError("Point the mouse in the direction, or type an angle too, such as 5<30.");
        }
        return anchor + numbers.front() * normalised(toward);
    }
    const WorkPlane plane = dimension == 2 ? WorkPlane{} : drawing.options().plane;
    const auto inPlane = [&](const Vec3& pair) {
        return pair[0] * unitAxis(plane.axis == 0 ? 1 : 0) + pair[1] * unitAxis(plane.axis == 2 ? 1 : 2);
    };
    if (hasAngle) {
        return anchor + numbers[0] * inPlane(heading(numbers[1]));
    }
    if (numbers.size() == 3) {
        return (isOffset ? anchor : Vec3{}) + Vec3{numbers[0], numbers[1], numbers[2]};
    }
    return (isOffset ? anchor : plane.level * unitAxis(plane.axis)) + inPlane({numbers[0], numbers[1]});
}

}  // namespace sway
