#pragma once

#include "flags/options.hpp"

// A file each. They return the exit code, and throw Error and Interrupted.
namespace bench {

// Calls the one that the options name.
int dispatch(const CommandOptions& options);

int run_tests(CommandOptions options);
int compare(CommandOptions options);
int check(CommandOptions options);
int explain(CommandOptions options);
int history(CommandOptions options);
int list(const CommandOptions& options);
int report_saved(const CommandOptions& options);
int build(const CommandOptions& options);
int profile(const CommandOptions& options);
int completion(const CommandOptions& options);
int manual(const CommandOptions& options);

}  // namespace bench
