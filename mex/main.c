/* __gpu__ (NAME, ...) finds a command and runs it. */
#include "gateways.h"
#include "user/commands.h"

static const gpu_command *const families[] = {
    gpu_device_commands, gpu_compact_commands, gpu_direct_commands,      gpu_eigen_commands,
    gpu_file_commands,   gpu_host_commands,    gpu_interpolate_commands, gpu_linear_commands,
    gpu_page_commands,   gpu_precond_commands, gpu_product_commands,     gpu_profile_commands,
    gpu_signal_commands, gpu_solve_commands,   gpu_sort_commands,        gpu_sparse_commands,
    gpu_find_commands,   gpu_special_commands, gpu_kernel_commands,      NULL};

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  char name[64] = "";
  if (nrhs > 0 && mxIsChar(prhs[0]))
    mxGetString(prhs[0], name, sizeof name);
  const gpu_command *command = gpu_find_command(families, name);
  if (!command)
    gpu_raise_error(gpu_status_id(GPU_INVALID_INPUT), "__gpu__: not a command of the gpu package");
  GPU_BOXES(args);
  GPU_BOXES(results);
  if (gpu_make_boxes(nrhs - 1, &args) != GPU_OK ||
      gpu_make_boxes((int)gpu_max(nlhs, 1), &results) != GPU_OK)
    gpu_raise_error(gpu_status_id(GPU_OUT_OF_MEMORY), gpu_message());
  for (int k = 0; k < args.count; k++)
    args.at[k] = gpu_box_of_mx(prhs[k + 1]);
  gpu_run_command(command, &(gpu_call){.count = args.count,
                                       .result_count = nlhs,
                                       .args = (const gpu_box *const *)args.at,
                                       .results = results.at});
  for (int k = 0; k < results.count; k++)
    plhs[k] = results.at[k] ? gpu_mx_of_box(results.at[k]) : NULL;
}
