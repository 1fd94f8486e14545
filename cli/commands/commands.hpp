#pragma once

#include "flags/options.hpp"

// A file each. They return the exit code, and throw Error and Interrupted.
namespace bench {

// Calls the one that the options name.
int dispatch(const Options& options);

int run_tests(Options options);
int compare(Options options);
int check(Options options);
int explain(Options options);
int history(Options options);
int list(const Options& options);
int report_saved(const Options& options);
int build(const Options& options);
int profile(const Options& options);
int completion(const Options& options);
int manual(const Options& options);

}  // namespace bench
