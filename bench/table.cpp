#include "table.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <limits>
#include <sstream>

#include "benchmarks.hpp"

namespace cairn::bench {
namespace {

using Run = benchmark::BenchmarkReporter::Run;

// Carries through arithmetic, and prints as an empty cell.
constexpr double missing = std::numeric_limits<double>::quiet_NaN();

double milliseconds(const std::optional<Run>& run) {
    return run ? run->GetAdjustedRealTime() : missing;
}

double counter(const std::optional<Run>& run, const std::string& name) {
    return run && run->counters.contains(name) ? run->counters.at(name).value : missing;
}

std::string cell(double value, int decimals) {
    std::ostringstream text;
    if (!std::isnan(value)) text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

// The first column is aligned left, and the others right.
void print_table(std::ostream& out, std::vector<std::vector<std::string>> lines) {
    std::vector<std::string> rule;
    for (std::size_t column = 0; column < lines.front().size(); ++column) {
        std::size_t width = 0;
        for (const auto& line : lines) width = std::max(width, line[column].size());
        rule.push_back(std::string(width - 1, '-') + (column == 0 ? '-' : ':'));
    }
    lines.insert(lines.begin() + 1, rule);
    for (const auto& line : lines) {
        for (std::size_t column = 0; column < line.size(); ++column) {
            out << "| " << (column == 0 ? std::left : std::right) << std::setw(static_cast<int>(rule[column].size()))
                << line[column] << ' ';
        }
        out << "|\n";
    }
}

} // namespace

std::vector<std::string> TableReporter::Row::cells() const {
    const double bodies = counter(cairn, "bodies");
    std::vector<std::string> cells{scene,
                                   cell(bodies, 0),
                                   cell(milliseconds(cairn), 3),
                                   cell(milliseconds(cairn) * 1e6 / bodies, 0),
                                   cell(milliseconds(box2d), 3),
                                   cell(milliseconds(box2d) / milliseconds(cairn), 2)};
    for (const Stage& stage : stages) cells.push_back(cell(counter(cairn, stage.name), 3));
    return cells;
}

bool TableReporter::ReportContext(const Context& context) {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
}

void TableReporter::ReportRuns(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
        if (run.run_type == Run::RT_Aggregate && run.aggregate_name != "median") continue;
        const std::string& name = run.run_name.function_name;
        const std::string scene = name.substr(0, name.rfind('/'));
        auto row = std::ranges::find(rows_, scene, &Row::scene);
        if (row == rows_.end()) row = rows_.insert(row, {.scene = scene});
        std::optional<Run>& fastest = name.ends_with("/cairn") ? row->cairn : row->box2d;
        if (!fastest || run.GetAdjustedRealTime() < milliseconds(fastest)) fastest = run;
    }
    GetErrorStream() << '.' << std::flush;
}

void TableReporter::Finalize() {
    std::vector<std::vector<std::string>> lines{{"scene", "bodies", "ms/step", "ns/body", "Box2D ms", "ratio"}};
    for (const Stage& stage : stages) lines.front().emplace_back(stage.name);
    for (const Row& row : rows_) lines.push_back(row.cells());
    GetErrorStream() << '\n';
    print_table(GetOutputStream(), lines);
    GetOutputStream() << "\nbodies: awake, on average. ratio: Box2D's time over Cairn's. The stages are in ms.\n"
                         "In a query's row, a step is one query for each body, so ns/body is the time of one.\n";
    for (const Row& row : rows_) {
        if (const double share = counter(row.cairn, "share_of_step"); !std::isnan(share))
            GetOutputStream() << row.scene << " takes " << cell(share, 2) << " of one of that world's steps.\n";
    }
}

} // namespace cairn::bench
