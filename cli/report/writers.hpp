#pragma once

#include "report/format.hpp"
#include "report/output.hpp"

// One for each format, in a file of the format's name.
namespace bench {

void write_terminal(const Report& report, const Style& style, Output& out);
void write_json(const Report& report, const Style& style, Output& out);
void write_csv(const Report& report, const Style& style, Output& out);
void write_tsv(const Report& report, const Style& style, Output& out);
void write_markdown(const Report& report, const Style& style, Output& out);
void write_html(const Report& report, const Style& style, Output& out);
void write_junit(const Report& report, const Style& style, Output& out);
void write_gbench(const Report& report, const Style& style, Output& out);
void write_gobench(const Report& report, const Style& style, Output& out);
void write_github_action(const Report& report, const Style& style, Output& out);

}  // namespace bench
