#include "runtime/device.h"

#include "runtime/cpu/cpu.h"
#include "runtime/launch.h"
#include "runtime/profile.h"
#include "runtime/user_work.h"

#include <built.h>
#include <dlfcn.h>
#include <limits.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

const gpu_backend *gpu_table;
gpu_status (*gpu_postponed_work)(void);
char gpu_last_user_kernel[128];

static const gpu_backend *cuda;
static bool cuda_lost_by_fork;
static int present_index;
static gpu_hooks host;

void gpu_set_hooks(gpu_hooks hooks) {
  host = hooks;
}

void gpu_poll(void) {
  if (host.poll)
    host.poll();
}

gpu_code_place gpu_locate(void) {
  return host.locate ? host.locate() : (gpu_code_place){0};
}

/* A child inherits neither the CUDA context nor OpenMP's threads, and would wait for them. */
static void after_fork(void) {
  cuda_lost_by_fork = cuda != NULL;
  omp_set_num_threads(1);
}

__attribute__((constructor)) static void watch_forks(void) {
  pthread_atfork(NULL, NULL, after_fork);
}

bool gpu_backend_is_callable(const gpu_backend *backend) {
  return backend->host_memory || !cuda_lost_by_fork;
}

static gpu_status refuse_after_fork(void) {
  return GPU_FAIL(GPU_DEVICE, "CUDA cannot be used in a process forked from one that has used it; "
                              "fork before the first GPU call, or start a new Octave");
}

/* The plug-in lies beside this library. */
static gpu_status load_cuda(void) {
  if (cuda_lost_by_fork)
    return refuse_after_fork();
  if (cuda)
    return GPU_OK;
  Dl_info self;
  const char *slash = dladdr((const void *)&cuda, &self) ? strrchr(self.dli_fname, '/') : NULL;
  if (!slash)
    return GPU_FAIL(GPU_NO_DEVICE, "the package cannot find its own folder");
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%.*s/liboctave_gpu_cuda.so", (int)(slash - self.dli_fname),
           self.dli_fname);
  if (access(path, F_OK) != 0)
    return GPU_FAIL(
        GPU_NO_DEVICE,
        "the package was built without CUDA (%s); run `make fetch` in its source folder, "
        "or put nvcc on the PATH, and install it again to use a GPU",
        GPU_BUILT_WITHOUT_CUDA);
  void *plugin = dlopen(path, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  cuda = plugin ? dlsym(plugin, "gpu_cuda_backend") : NULL;
  return cuda ? GPU_OK : GPU_FAIL(GPU_NO_DEVICE, "the CUDA back end does not load (%s)", dlerror());
}

static gpu_status count_cuda_devices(int *count) {
  *count = 0;
  GPU_TRY(load_cuda());
  return cuda->count_devices(count);
}

static gpu_status requested_backend(const char **name) {
  static const char *const names[] = {"auto", "cuda", "cpu"};
  const char *text = getenv("OCTAVE_GPU_BACKEND");
  for (int k = 0; k < 3; k++)
    if (!text || !*text || strcasecmp(text, names[k]) == 0) {
      *name = names[k];
      return GPU_OK;
    }
  return GPU_FAIL(GPU_INVALID_INPUT, "OCTAVE_GPU_BACKEND must be auto, cuda or cpu (it is \"%s\")",
                  text);
}

static gpu_status read_memory_limit(void) {
  const char *text = getenv("OCTAVE_GPU_MEMORY_LIMIT");
  double bytes = (double)INT64_MAX;
  if (text && *text) {
    char *end;
    bytes = strtod(text, &end);
    if (*end || !(bytes >= 0))
      return GPU_FAIL(GPU_INVALID_INPUT,
                      "OCTAVE_GPU_MEMORY_LIMIT must be a number of bytes (it is \"%s\")", text);
  }
  gpu_set_memory_limit(bytes < (double)INT64_MAX ? (int64_t)bytes : INT64_MAX);
  return GPU_OK;
}

static gpu_device_info opened;

const gpu_device_info *gpu_opened_device(void) {
  return &opened;
}

static gpu_status switch_to(const gpu_backend *backend, int index) {
  gpu_profile_settle();
  gpu_discard_buffers();
  gpu_table = NULL;
  GPU_TRY(backend->open(index));
  opened = (gpu_device_info){0};
  GPU_TRY(backend->describe(&opened));
  gpu_set_device_memory(opened.total_memory);
  gpu_table = backend;
  present_index = index;
  return GPU_OK;
}

static gpu_status open_cuda(int index) {
  int count;
  GPU_TRY(count_cuda_devices(&count));
  if (index < 0 || index >= count)
    return GPU_FAIL(GPU_NO_DEVICE, "there is no GPU number %d (%d found)", index + 1, count);
  return switch_to(cuda, index);
}

static const char *warning_id;
static char warning[2048], why_on_cpu[sizeof warning];

const char *gpu_why_on_cpu(void) {
  return why_on_cpu;
}

void gpu_defer_warning(const char *id) {
  warning_id = id;
  snprintf(warning, sizeof warning, "%s", gpu_message());
}

void gpu_deliver_warning(void) {
  const char *id = warning_id;
  warning_id = NULL;
  if (id && host.warn)
    host.warn(id, warning);
}

gpu_status gpu_open_device(const char *name, int index) {
  GPU_TRY(read_memory_limit());
  if (strcmp(name, "cpu") == 0)
    return index == 0
               ? switch_to(&gpu_cpu_backend, 0)
               : GPU_FAIL(GPU_NO_DEVICE, "there is no GPU number %d (the CPU back end is in use)",
                          index + 1);
  const gpu_status status = open_cuda(index);
  if (status == GPU_OK || strcmp(name, "cuda") == 0 || index != 0)
    return status;
  snprintf(why_on_cpu, sizeof why_on_cpu, "%s", gpu_message());
  gpu_set_message("gpu: running on the CPU: %s", why_on_cpu);
  GPU_TRY(switch_to(&gpu_cpu_backend, 0));
  gpu_defer_warning(gpu_status_id(GPU_NO_DEVICE));
  gpu_deliver_warning();
  return GPU_OK;
}

static gpu_status present_backend(const char **name) {
  *name = gpu_table ? gpu_table->name : NULL;
  return *name ? GPU_OK : requested_backend(name);
}

gpu_status gpu_select_device(int index) {
  const char *name;
  GPU_TRY(present_backend(&name));
  if (!gpu_table && host.opening)
    host.opening();
  return gpu_open_device(name, index < 0 ? present_index : index);
}

gpu_status gpu_open(void) {
  if (!gpu_table)
    return gpu_select_device(-1);
  if (!gpu_backend_is_callable(gpu_table))
    return refuse_after_fork();
  gpu_status (*work)(void) = gpu_postponed_work;
  gpu_postponed_work = NULL;
  return work ? work() : GPU_OK;
}

gpu_status gpu_count_devices(int *count) {
  const char *name;
  GPU_TRY(present_backend(&name));
  if (strcmp(name, "cpu") == 0 || count_cuda_devices(count) != GPU_OK)
    *count = 0;
  return GPU_OK;
}

gpu_status gpu_describe_device(gpu_device_info *info) {
  *info = (gpu_device_info){0};
  GPU_TRY(gpu_table->describe(info));
  info->available_memory = gpu_min(info->available_memory, gpu_memory_limit() - gpu_used_memory());
  return GPU_OK;
}
