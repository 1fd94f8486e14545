#include "platform/process.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <span>

#include "error.hpp"
#include "platform/api_win32.hpp"
#include "platform/crash_win32.hpp"
#include "platform/interrupt.hpp"
#include "platform/system.hpp"

// It needs <windows.h> first.
#include <psapi.h>

namespace bench {
namespace {

// As the C runtime reads an argument: backslashes are special only before a quote.
std::string argument_quoted(std::string_view word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"&|<>^(),;") == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

std::wstring command_line_of(const std::vector<std::string>& argv) {
  // cmd.exe knows no escapes. It takes all that lies between the outermost quotes.
  const bool is_shell = argv == shell_arguments(argv.back());
  std::string line;
  for (const auto& word : std::span(argv).first(argv.size() - 1)) {
    line += argument_quoted(word) + ' ';
  }
  return widen(line + (is_shell ? '"' + argv.back() + '"' : argument_quoted(argv.back())));
}

// CreateProcess would look in the current folder first, which may be anybody's checkout.
std::wstring find_program(const std::string& name, const std::filesystem::path& folder) {
  const auto program =
      (to_path(name).has_parent_path() ? folder / to_path(name) : to_path(name)).make_preferred();
  const std::wstring folders =
      program.has_parent_path() ? L"." : widen(environment_variable("PATH").value_or(";"));
  std::array<wchar_t, longest_path> found;
  const DWORD size =
      SearchPathW(folders.c_str(), program.c_str(), L".exe", longest_path, found.data(), nullptr);
  if (size == 0) {
    throw Error("cannot start " + name + ": there is no such file; install it, or put it on PATH");
  }
  return {found.data(), size};
}

Handle open_for_child(const std::filesystem::path& file, DWORD access, DWORD creation) {
  SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
  HANDLE handle = CreateFileW(file.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE,
                              &inheritable, creation, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    const std::string cause = error_text();
    throw Error("cannot open " + to_utf8(file) + ": " + cause);
  }
  return Handle(handle);
}

Handle nothing_for_child() {
  return open_for_child("NUL", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING);
}

Handle copy_for_child(HANDLE handle) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                  DUPLICATE_SAME_ACCESS);
  return copy != nullptr ? Handle(copy) : nothing_for_child();  // a standard stream may be closed
}

// The system closes the handle when we die, however that happens.
Handle make_job() {
  Handle job(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return job;
}

// The child is in the job from its first instant, and inherits only the handles listed here.
HANDLE spawn(const Command& command, HANDLE job) {
  const std::wstring program = find_program(command.argv[0], command.folder);
  std::wstring line = command_line_of(command.argv);

  static std::mutex environment_in_use;
  const std::lock_guard lock(environment_in_use);
  const Handle input = nothing_for_child();
  const Handle error = command.errors.empty()
                           ? copy_for_child(GetStdHandle(STD_ERROR_HANDLE))
                           : open_for_child(command.errors, FILE_APPEND_DATA, OPEN_ALWAYS);
  const Handle output = command.output.empty()
                            ? copy_for_child(error.get())
                            : open_for_child(command.output, GENERIC_WRITE, CREATE_ALWAYS);
  std::vector<HANDLE> inherited{input.get(), output.get(), error.get()};
  if (command.channel != nullptr) {
    inherited.push_back(reinterpret_cast<HANDLE>(command.channel->handle()));
    SetHandleInformation(inherited.back(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetEnvironmentVariableA(channel_variable, std::to_string(command.channel->handle()).c_str());
  }

  SIZE_T bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &bytes);
  std::vector<std::byte> storage(bytes);
  auto* const attributes = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
  InitializeProcThreadAttributeList(attributes, 2, 0, &bytes);
  UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                            inherited.size() * sizeof(HANDLE), nullptr, nullptr);
  UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_JOB_LIST, &job, sizeof job,
                            nullptr, nullptr);
  STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof startup,
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = input.get(),
                                         .hStdOutput = output.get(),
                                         .hStdError = error.get()},
                         .lpAttributeList = attributes};

  // In a group of its own, it does not get the user's Ctrl-C. Among over 64 processors it must be
  // told to stay in our processor group, where the numbers of our cores mean the same.
  PROCESS_INFORMATION child{};
  CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                 EXTENDED_STARTUPINFO_PRESENT | CREATE_NEW_PROCESS_GROUP | INHERIT_PARENT_AFFINITY,
                 nullptr, command.folder.empty() ? nullptr : command.folder.c_str(),
                 &startup.StartupInfo, &child);
  const DWORD failure = GetLastError();
  DeleteProcThreadAttributeList(attributes);
  if (child.hProcess == nullptr) {
    throw Error("cannot start " + command.argv[0] + ": " + error_text(failure));
  }
  CloseHandle(child.hThread);
  return child.hProcess;
}

}  // namespace

Process::Process(const Command& command) {
  Handle job = make_job();
  handle_ = reinterpret_cast<std::intptr_t>(spawn(command, job.get()));
  group_ = reinterpret_cast<std::intptr_t>(job.release());
}

Process::~Process() {
  const Handle child(reinterpret_cast<HANDLE>(handle_));
  const Handle job(reinterpret_cast<HANDLE>(group_));
  TerminateJobObject(job.get(), EXIT_FAILURE);
  WaitForSingleObject(child.get(), INFINITE);
}

std::optional<Exit> Process::wait(std::chrono::nanoseconds patience) const {
  using namespace std::chrono_literals;
  auto* const child = reinterpret_cast<HANDLE>(handle_);
  const auto start = std::chrono::steady_clock::now();
  for (auto nap = 0ms; WaitForSingleObject(child, static_cast<DWORD>(nap.count())) != 0;) {
    throw_if_interrupted();
    const auto left = patience - (std::chrono::steady_clock::now() - start);
    if (left <= 0s) return std::nullopt;
    nap = std::min(std::chrono::ceil<std::chrono::milliseconds>(left), 100ms);
  }
  DWORD code = 0;
  GetExitCodeProcess(child, &code);
  auto* const job = reinterpret_cast<HANDLE>(group_);
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION used{};
  QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &used, sizeof used, nullptr);
  PROCESS_MEMORY_COUNTERS memory{};
  GetProcessMemoryInfo(child, &memory, sizeof memory);
  return Exit{static_cast<int>(code), crash_name(code),
              100ns * (used.TotalUserTime.QuadPart + used.TotalKernelTime.QuadPart),
              memory.PeakWorkingSetSize};
}

std::vector<std::string> shell_arguments(const std::string& command_line) {
  return {"cmd.exe", "/d", "/s", "/c", command_line};
}

// Nothing protects a quote or a percent sign inside quotes, so each is escaped outside them.
std::string shell_quoted(const std::string& word) {
  const auto special = word.find_first_of("\"%");
  if (special == std::string::npos) return argument_quoted(word);
  const std::string before = word.substr(0, special);
  const std::string after = word.substr(special + 1);
  std::string quoted = before.empty() ? "" : argument_quoted(before);
  if (word[special] == '"') {
    quoted.append(quoted.size() - quoted.find_last_not_of('\\'), '\\');
  }
  return quoted + '^' + word[special] + (after.empty() ? "" : shell_quoted(after));
}

}  // namespace bench
