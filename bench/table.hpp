#pragma once

#include <optional>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

namespace cairn::bench {

// Prints Markdown tables when all has run: a row for each scene, with the engines side by side.
// Of repeated runs it shows the one with the least mean.
class TableReporter : public benchmark::BenchmarkReporter {
public:
    bool ReportContext(const Context& context) override;
    void ReportRuns(const std::vector<Run>& runs) override;
    void Finalize() override;

private:
    struct Row {
        std::string scene{};
        std::optional<Run> cairn{};
        std::optional<Run> box2d{};
        std::optional<Run> tasks{};

        [[nodiscard]] double ratio() const;
        [[nodiscard]] std::vector<std::string> totals() const;
        [[nodiscard]] std::vector<std::string> shares() const;
    };

    std::vector<Row> rows_;
};

} // namespace cairn::bench
