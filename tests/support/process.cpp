#include "tests/support/process.h"

#include <gio/gio.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

struct Process::Child {
  std::unique_ptr<GSubprocess, void (*)(void*)> process{nullptr, g_object_unref};
  // A file, since a pipe that nobody reads would fill and stop the child.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> errors{std::tmpfile(), std::fclose};
  int patienceSeconds = 0;
  int id = 0;
};

namespace {

// Runs in the child. It leads a group, which can be killed as one, and dies if its parent does.
void setUpChild(void*) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

// Starts an operation of GIO's, and waits for its result. `start` gets the last three arguments of
// the _async function. Throws Hang if the operation takes too long.
template <class Start>
std::shared_ptr<GAsyncResult> await(int seconds, const Start& start) {
  g_autoptr(GMainContext) context = g_main_context_new();
  g_autoptr(GCancellable) cancel = g_cancellable_new();
  g_autoptr(GSource) timer = g_timeout_source_new(1000 * seconds);
  const auto expire = [](void* cancellable) {
    g_cancellable_cancel(static_cast<GCancellable*>(cancellable));
    return G_SOURCE_REMOVE;
  };
  g_source_set_callback(timer, expire, cancel, nullptr);
  g_source_attach(timer, context);

  std::shared_ptr<GAsyncResult> result;
  const auto keep = [](GObject*, GAsyncResult* done, void* into) {
    static_cast<decltype(result)*>(into)->reset(g_object_ref(done), g_object_unref);
  };
  g_main_context_push_thread_default(context);
  start(cancel, keep, &result);
  while (!result) g_main_context_iteration(context, true);
  g_main_context_pop_thread_default(context);
  if (g_cancellable_is_cancelled(cancel)) {
    throw Hang("the program hangs: no answer in " + std::to_string(seconds) + " s");
  }
  return result;
}

}  // namespace

Process::Process(const Strings& command, const Strings& environment, int patienceSeconds,
                 const std::string& folder)
    : child_(std::make_unique<Child>()) {
  std::signal(SIGPIPE, SIG_IGN);  // A child may end before it has read what we write.
  g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
      GSubprocessFlags(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE));
  for (const std::string& setting : environment) {
    const size_t sign = setting.find('=');
    g_subprocess_launcher_setenv(launcher, setting.substr(0, sign).c_str(), &setting[sign + 1],
                                 true);
  }
  if (!folder.empty()) g_subprocess_launcher_set_cwd(launcher, folder.c_str());
  g_subprocess_launcher_take_stderr_fd(launcher, dup(fileno(child_->errors.get())));
  g_subprocess_launcher_set_child_setup(launcher, setUpChild, nullptr, nullptr);

  std::vector<const char*> words(command.size() + 1, nullptr);
  for (size_t i = 0; i < command.size(); ++i) words[i] = command[i].c_str();
  g_autoptr(GError) error = nullptr;
  child_->process.reset(g_subprocess_launcher_spawnv(launcher, words.data(), &error));
  if (error) throw std::runtime_error(error->message);
  const char* id = g_subprocess_get_identifier(child_->process.get());  // null once it has ended
  child_->id = id ? std::stoi(id) : 0;
  child_->patienceSeconds = patienceSeconds;
}

Process::~Process() {
  if (g_subprocess_get_identifier(child_->process.get())) killpg(child_->id, SIGKILL);
  g_subprocess_wait(child_->process.get(), nullptr, nullptr);
}

int Process::id() const { return child_->id; }

void Process::write(const std::string& bytes) const {
  GOutputStream* input = g_subprocess_get_stdin_pipe(child_->process.get());
  g_output_stream_write_all(input, bytes.data(), bytes.size(), nullptr, nullptr, nullptr);
}

std::string Process::read(size_t count) const {
  GInputStream* output = g_subprocess_get_stdout_pipe(child_->process.get());
  std::string bytes(count, '\0');
  if (count == 0) return bytes;
  const auto result = await(child_->patienceSeconds, [&](auto... rest) {
    g_input_stream_read_all_async(output, bytes.data(), count, G_PRIORITY_DEFAULT, rest...);
  });
  g_input_stream_read_all_finish(output, result.get(), &count, nullptr);
  bytes.resize(count);
  return bytes;
}

Outcome Process::finish() {
  GSubprocess* process = child_->process.get();
  Outcome outcome{};
  g_output_stream_close(g_subprocess_get_stdin_pipe(process), nullptr, nullptr);
  for (std::string part; !(part = read(1 << 16)).empty();) outcome.output += part;
  await(child_->patienceSeconds, [&](auto... rest) { g_subprocess_wait_async(process, rest...); });
  outcome.status = g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process)
                                                       : 128 + g_subprocess_get_term_sig(process);
  std::FILE* errors = child_->errors.get();
  std::rewind(errors);
  for (int letter = 0; (letter = std::fgetc(errors)) != EOF;) outcome.errors += char(letter);
  return outcome;
}
