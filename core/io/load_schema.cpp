#include "core/io/data_files.h"
#include "core/io/record_file.h"
#include "core/io/schema_parts.h"
#include "core/model/defaults.h"
#include "core/model/paths.h"

namespace sway {
namespace {

using namespace codec;  // NOLINT(google-build-using-namespace)

/// A file that many signals name is read once.
Shared<Record> recordNamedBy(const Record& keys, std::vector<Shared<Record>>& known) {
    const auto same = std::ranges::find_if(known, [&](const Shared<Record>& record) {
        return record->file == keys.file && record->step == keys.step && record->column == keys.column;
    });
    return same != known.end() ? *same
                               : known.emplace_back(share(readRecord(keys.file, keys.step, keys.column)));
}

void describeRecord(Fields& fields, Signal& signal, const Path& path) {
    Record record = fields.reading() ? Record{} : *signal.record;
    fields.rareField("file", record.file, {}, path,
                     "record: a PEER .at2 file, or a table of times and values");
    if (record.file.empty()) {
        fields.requiredField("times", record.times, ListOf{anyNumber}, "record: ascending times, in s");
        fields.requiredField("values", record.values, ListOf{anyNumber}, "record: the value at each time");
    } else {
        fields.field("step", record.step, positive, "record: s between the values of a file without times");
        fields.field("column", record.column, Whole<int>{1, 1e6},
                     "record: which of the file's columns has the values, counted from 1");
    }
    fields.checkSound("", [&] {
        signal.record = record.file.empty() ? share(record) : recordNamedBy(record, *path.records);
        return faultOf(*signal.record);
    });
}

void describeSignal(Fields& fields, Signal& signal, const Path& path) {
    using enum Signal::Type;
    fields.field("type", signal.type, Choice<Signal::Type>{enumNames(Signal::Type{})}, "The course in time");
    if (signal.type == Signal::Type::Record) {
        describeRecord(fields, signal, path);
    }
    if (signal.type == Sine) {
        fields.requiredField("frequency", signal.frequency, positive, "sine: in Hz");
    }
    if (signal.type == Gust) {
        fields.field("start", signal.start, nonNegative, "gust: when it begins, in s");
    }
    if (signal.type == Sweep) {
        fields.requiredField("from", signal.from, nonNegative, "sweep: the first frequency, in Hz");
        fields.requiredField("to", signal.to, nonNegative, "sweep: the last frequency, in Hz");
    }
    if (signal.type == Ramp || signal.type == Gust || signal.type == Sweep) {
        fields.requiredField("duration", signal.duration, positive, "ramp, gust, sweep: in s");
    }
}

void describeForces(Fields& fields, const LoadKey& key, const std::string& help, const Truss& truss,
                    const Path& path) {
    Shared<Table>& forces = *std::get<Shared<Table>*>(key.value);
    std::optional<std::vector<double>> values;
    if (!fields.reading() && forces->file.empty()) {
        values = forces->values;
    }
    fields.field(key.name, values, ListOf{anyNumber}, help);
    if (values) {
        const auto size = static_cast<std::size_t>(truss.layout().size());
        fields.require(values->size() == size, key.name,
                       formatted("there are {}, and the model needs {}.", values->size(), size));
        forces = share(Table{.rows = size, .columns = 1, .values = std::move(*values)});
    } else {
        fields.requiredField("file", forces,
                             TableFile{path, [&](const auto& file) { return readLoadVector(file, truss); }},
                             help + ", from a MAT or text file");
    }
}

/// True, false, or a number of seconds.
struct Repeats {
    [[nodiscard]] static std::optional<double> read(const JsonPlace& place) {
        if (place.value->is_boolean()) {
            return Flag::read(place) ? std::optional(0.0) : std::nullopt;
        }
        place.expect(place.value->is_number(), "true, false or a number of seconds");
        return positive.read(place);
    }
    [[nodiscard]] static Json write(double seconds) { return seconds > 0 ? Json(seconds) : Json(true); }
};

Number rangeOf(const LoadKey& key) {
    return key.least == LoadKey::aboveZero ? positive : Number{key.least, key.most};
}

}  // namespace

Object<Signal> signalCodec(const Path& path) {
    return {[path](Fields& entry, Signal& signal) { describeSignal(entry, signal, path); }};
}

void describeLoad(Fields& fields, Load& load, const Scene& scene, const Path& path) {
    const Truss& truss = scene.truss();
    const std::vector<LoadKind> kinds = usualLoads(unitsOf(scene));
    const auto names = transformed(kinds, [](const LoadKind& kind) { return std::string(nameOf(kind)); });
    std::size_t type = load.kind.index();
    fields.typeField(type, Choice<std::size_t>{names}, "The kind of load");
    if (fields.reading()) {
        load.kind = kinds[type];
    }
    for (const LoadKey& key : keysOf(load.kind)) {
        const std::string help = formatted("{}: {}", nameOf(load.kind), key.help);
        std::visit(
            Overloaded{
                [&](auto* number) {
                    if (key.isRequired) {
                        fields.requiredField(key.name, *number, rangeOf(key), help);
                    } else {
                        fields.field(key.name, *number, rangeOf(key), help);
                    }
                },
                [&](std::vector<double>* list) {
                    fields.rareField(key.name, *list, {}, ListOf{rangeOf(key)}, help);
                },
                [&](RepeatKey repeat) { fields.field(key.name, *repeat.value, Repeats{}, help); },
                [&](NodeList* nodes) {
                    fields.requiredField(key.name, *nodes, ListOf{nodeIn(truss)}, help);
                    if (const auto fault = fields.has(key.name) ? faultOfPath(truss, *nodes) : std::nullopt) {
                        fields.require(false, key.name, *fault);
                    }
                },
                [&](std::int64_t* whole) {
                    fields.field(key.name, *whole, Whole<std::int64_t>{key.least, key.most}, help);
                },
                [&](int* node) {
                    fields.requiredField(key.name, *node, nodeIn(truss), help);
                    if (fields.has(key.name)) {
                        fields.require(
                            truss.isUsed(*node), key.name,
                            formatted("no bar or joint reaches node {}, so a load there would do nothing.",
                                      truss.numberOf(*node)));
                    }
                },
                [&](Vec3* vector) {
                    if (fields.has("moment")) {
                        fields.field(key.name, *vector, Point{truss.dimension()}, help);
                    } else {
                        fields.requiredField(key.name, *vector, Point{truss.dimension()}, help);
                    }
                },
                [&](MomentKey moment) {
                    fields.rareField(key.name, *moment.value, {},
                                     AngularValues{truss.dimension(), {-1e100, 1e100}}, help);
                },
                [&](BarSet* bars) { fields.requiredField(key.name, *bars, BarNumbers{&truss}, help); },
                [&](Shared<Table>*) { describeForces(fields, key, help, truss, path); },
            },
            key.value);
    }
    fields.rareField("signal", load.signal, {}, signalCodec(path), "Multiplies its force");
    fields.rareField("enabled", load.enabled, true, Flag{}, "Whether it acts");
}

}  // namespace sway
