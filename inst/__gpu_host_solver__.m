## -*- texinfo -*-
## @deftypefn {} {@var{solve} =} __gpu_host_solver__ (@var{M})
## Internal function: a handle that applies the preconditioner @var{M} on the
## host, and gives NaN if @var{M} is singular.
## @end deftypefn

function solve = __gpu_host_solver__ (M)
  persistent warned = false;
  if (! warned)
    warned = true;
    warning ("gpu:host-fallback",
             "gpu_pcg: a preconditioner matrix that is not diagonal is applied on the host");
  endif
  M = double (gather (M));
  solve = @(r) divide (M, r);
  warning ("error", "Octave:singular-matrix", "local");
  try
    solve (ones (rows (M), 1));
  catch
    solve = @(r) NaN (size (r));
  end_try_catch
endfunction

function z = divide (M, r)
  start = tic ();
  z = M \ double (r);
  __gpu__ ("gpu_profile:book", "host preconditioner", toc (start));
endfunction
