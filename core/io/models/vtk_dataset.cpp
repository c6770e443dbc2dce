#include "core/io/models/vtk_dataset.h"

#include <vtkCellArray.h>
#include <vtkLogger.h>
#include <vtkPolyData.h>
#include <vtkPolyDataReader.h>
#include <vtkUnstructuredGrid.h>
#include <vtkUnstructuredGridReader.h>
#include <vtkXMLPolyDataReader.h>
#include <vtkXMLUnstructuredGridReader.h>

#include <algorithm>
#include <mutex>

#include "core/io/number_text.h"
#include "core/io/text_file.h"
#include "core/model/errors.h"
#include "core/model/text.h"
#include "core/model/truss.h"

namespace sway {
namespace {

/// VTK reports through its log, not to the caller. While this lives, the first complaint is kept, not
/// printed.
class Complaints {
public:
    Complaints() {
        vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
        vtkLogger::AddCallback(name, keep, &first_, vtkLogger::VERBOSITY_WARNING);
    }
    ~Complaints() {
        vtkLogger::RemoveCallback(name);
        vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_ERROR);
    }
    Complaints(const Complaints&) = delete;
    Complaints& operator=(const Complaints&) = delete;

    [[nodiscard]] const std::string& first() const { return first_; }

private:
    static void keep(void* target, const vtkLogger::Message& message) {
        std::string_view text = message.message;
        if (const std::size_t object = text.find("): "); object != std::string_view::npos) {
            text.remove_prefix(object + 3);
        }
        if (auto& first = *static_cast<std::string*>(target);
            first.empty() && !text.starts_with("Reading file version")) {
            first = trimmed(
                text.substr(0, std::min<std::size_t>({text.find('\n'), text.find("for file:"), 300})));
        }
    }

    static constexpr const char* name = "swaylab-reader";
    static inline std::mutex mutex;
    std::scoped_lock<std::mutex> lock_{mutex};
    std::string first_;
};

/// VTK allocates whatever a file declares, so those sizes are checked first.
void checkDeclaredSizes(std::string_view bytes, bool isXml) {
    const std::string lower = lowercase(bytes);
    const auto marks = isXml ? split(
                                   "numberofpoints= numberofcells= numberoflines= numberofpolys= "
                                   "numberofverts= numberofstrips= numberoftuples=",
                                   " ", false)
                             : split(
                                   "points ,cells ,lines ,polygons ,vertices ,triangle_strips ,cell_types "
                                   ",point_data ,cell_data ",
                                   ",", false);
    for (const std::string_view mark : marks) {
        for (std::size_t found = lower.find(mark); found != std::string::npos;
             found = lower.find(mark, found + 1)) {
            const std::vector<std::string_view> words =
                split(bytes.substr(found + mark.size(), 60), " \t\r\n\"'", false);
            if (found == 0 || words.empty() || (!isXml && bytes[found - 1] != '\n')) {
                continue;
            }
            const double count = parseCell(words[0]).value_or(0);
            const double numbers =
                isXml || words.size() < 2 ? 0 : std::max(count, parseCell(words[1]).value_or(0));
            const bool ofNodes = mark.find("point") != std::string_view::npos;
            requireWithinLimits(ofNodes ? count : 0, ofNodes ? 0 : count);
            if (count < 0 || numbers > static_cast<double>(bytes.size())) {
                throw InputError(
                    formatted("{} declares {} numbers, which the file does not hold; it may be cut off.",
                              uppercase(trimmed(mark)), count < 0 ? count : numbers));
            }
        }
    }
}

template <class Reader>
vtkSmartPointer<vtkDataSet> readLegacy(const std::string& bytes) {
    const vtkNew<Reader> reader;
    reader->ReadFromInputStringOn();
    reader->SetBinaryInputString(bytes.data(), static_cast<int>(bytes.size()));
    reader->ReadAllScalarsOn();
    reader->ReadAllVectorsOn();
    reader->ReadAllFieldsOn();
    reader->Update();
    return reader->GetOutput();
}

template <class Reader>
vtkSmartPointer<vtkDataSet> readXml(const std::string& bytes) {
    const vtkNew<Reader> reader;
    reader->ReadFromInputStringOn();
    reader->SetInputString(bytes);
    reader->Update();
    return reader->GetOutput();
}

vtkSmartPointer<vtkDataSet> parse(const std::string& bytes) {
    const std::string head = lowercase(std::string_view(bytes).substr(0, 4000));
    const auto has = [&](const char* word) { return head.find(word) != std::string::npos; };
    const bool isXml = has("<vtkfile");
    if (bytes.size() > 2'000'000'000) {
        throw InputError("the file is larger than the limit of 2 GB for VTK files.");
    }
    if (!isXml && !has("# vtk datafile")) {
        throw InputError(
            "this is not a VTK file: it has neither \"# vtk DataFile\" nor <VTKFile> at its start.");
    }
    checkDeclaredSizes(bytes, isXml);
    if (has(isXml ? "<unstructuredgrid" : " unstructured_grid")) {
        return isXml ? readXml<vtkXMLUnstructuredGridReader>(bytes)
                     : readLegacy<vtkUnstructuredGridReader>(bytes);
    }
    if (has(isXml ? "<polydata" : " polydata")) {
        return isXml ? readXml<vtkXMLPolyDataReader>(bytes) : readLegacy<vtkPolyDataReader>(bytes);
    }
    throw InputError("the file holds neither polygonal data nor an unstructured grid.");
}

bool hasValidCells(vtkDataSet* data) {
    const auto isValid = [](vtkCellArray* cells) { return cells == nullptr || cells->IsValid(); };
    if (vtkPolyData* poly = vtkPolyData::SafeDownCast(data)) {
        return isValid(poly->GetVerts()) && isValid(poly->GetLines()) && isValid(poly->GetPolys()) &&
               isValid(poly->GetStrips());
    }
    vtkUnstructuredGrid* grid = vtkUnstructuredGrid::SafeDownCast(data);
    return isValid(grid->GetCells()) &&
           (grid->GetNumberOfCells() == 0 ||
            (grid->GetCellTypes() != nullptr &&
             grid->GetCellTypes()->GetNumberOfTuples() == grid->GetNumberOfCells()));
}

}  // namespace

vtkSmartPointer<vtkDataSet> readVtkDataset(const std::filesystem::path& path) {
    std::string bytes = readBytes(path);
    if (bytes.size() > 1 && ((bytes[0] != '#' && bytes[0] != '<') || bytes[1] == 0)) {
        bytes = readTextFile(path);  // it has a byte-order mark, or is UTF-16
        if (bytes.starts_with("<?xml")) {
            bytes.erase(0, bytes.find("?>") + 2);  // which may name the old encoding
        }
    }
    if (bytes.find('\n') == std::string::npos) {
        std::ranges::replace(bytes, '\r', '\n');
    }
    return at(path.string(), [&] {
        const Complaints complaints;
        vtkSmartPointer<vtkDataSet> data = parse(bytes);
        if (!complaints.first().empty() || !hasValidCells(data)) {
            throw InputError(
                "the file is cut off or damaged, or has a number that is not written as 1.5e3. " +
                (complaints.first().empty() ? "Its cells do not add up."
                                            : "VTK says: " + complaints.first()));
        }
        return data;
    });
}

}  // namespace sway
