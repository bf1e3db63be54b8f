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

double counter(const std::optional<Run>& run, const std::string& name) {
    return run && run->counters.contains(name) ? run->counters.at(name).value : missing;
}

double real_time(const std::optional<Run>& run) {
    return run ? run->GetAdjustedRealTime() : missing;
}

double milliseconds(const std::optional<Run>& run) {
    const double mean = counter(run, "mean");
    return std::isnan(mean) ? real_time(run) : mean;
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

double TableReporter::Row::ratio() const {
    return milliseconds(box2d) / milliseconds(cairn);
}

std::vector<std::string> TableReporter::Row::totals() const {
    constexpr double mebibyte = 1 << 20;
    return {scene,
            cell(counter(cairn, "bodies"), 0),
            cell(milliseconds(cairn), 3),
            cell(milliseconds(box2d), 3),
            cell(ratio(), 2),
            cell(counter(cairn, "slowest"), 2),
            cell(counter(box2d, "slowest"), 2),
            cell(counter(cairn, "bytes") / mebibyte, 1),
            cell(counter(box2d, "bytes") / mebibyte, 1)};
}

std::vector<std::string> TableReporter::Row::shares() const {
    std::vector<std::string> cells{scene};
    for (const Stage& stage : stages) cells.push_back(cell(100 * counter(cairn, stage.name) / real_time(cairn), 0));
    cells.push_back(cell(100 * counter(tasks, "unshared"), 0));
    cells.push_back(cell(counter(tasks, "speed_up"), 1));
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
        std::optional<Run>& of_peer = name.ends_with("/box2d") ? row->box2d : row->tasks;
        std::optional<Run>& fastest = name.ends_with("/cairn") ? row->cairn : of_peer;
        if (!fastest || milliseconds(run) < milliseconds(fastest)) fastest = run;
    }
    GetErrorStream() << '.' << std::flush;
}

void TableReporter::Finalize() {
    std::vector<std::vector<std::string>> totals{
        {"Scene", "Awake bodies", "ms a step", "Box2D", "Speed-up", "Slowest, ms", "Box2D", "MiB", "Box2D"}};
    std::vector<std::vector<std::string>> shares{{"Scene"}};
    for (const Stage& stage : stages) shares.front().emplace_back(stage.name);
    shares.front().insert(shares.front().end(), {"Unshared", "Predicted on 8"});
    double log_sum = 0;
    double games = 0;
    for (const Row& row : rows_) {
        totals.push_back(row.totals());
        if (row.tasks) shares.push_back(row.shares());
        if (!row.scene.starts_with("games/") || !row.box2d) continue;
        log_sum += std::log(row.ratio());
        ++games;
    }
    GetErrorStream() << '\n';
    print_table(GetOutputStream(), totals);
    if (games > 0)
        GetOutputStream() << "\nThe geometric mean of the games' speed-ups is " << cell(std::exp(log_sum / games), 2)
                          << ".\n";
    GetOutputStream()
        << "\nIn a query's row, a step is one query for each body. The next table is in percent of a step.\n\n";
    print_table(GetOutputStream(), shares);
    for (const Row& row : rows_) {
        if (const double share = counter(row.cairn, "share_of_step"); !std::isnan(share))
            GetOutputStream() << row.scene << " takes " << cell(share, 2) << " of one of that world's steps.\n";
    }
}

} // namespace cairn::bench
