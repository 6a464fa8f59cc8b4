## gpuArray method.  See the help of chol.

function [r, failed] = chol (a, option = "upper")
  if (! (is_plain_matrix (a) && issquare (a) && any (strcmpi (option, {"upper", "lower"}))))
    [results{1:max (nargout, 1)}] = __gpu_on_host__ ("chol", a, option);
    [r, failed] = [results, {0}]{1:2};
    failed = gather (failed);
    return;
  endif
  turn = merge (strcmpi (option, "lower"), @ctranspose, @(x) x);
  [r, failed] = __gpu__ ("chol", turn (a));
  if (failed && nargout < 2)
    error ("gpu:invalid-input", "chol: input matrix must be positive definite");
  elseif (failed)
    r = at (turn (a), 1:failed-1, 1:failed-1);
    if (failed > 1)
      r = __gpu__ ("chol", r);
    endif
  endif
  r = turn (triu (r));
endfunction
