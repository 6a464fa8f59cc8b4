## Assert that F gives the same COUNT results for the host arrays ARGS and with the
## first of them, and some others, on the device, without going through the host.
## ROUNDINGS and SCALE are as for assert_same.

function agree (f, args, roundings = 0, count = 1, scale = [])
  warning ("error", "gpu:host-fallback", "local");
  moved = [{gpuArray(args{1})}, cellfun(@somewhere, args(2:end), "UniformOutput", false)];
  try
    [expected{1:count}] = f (args{:});
    [actual{1:count}] = f (moved{:});
    for k = 1:count
      assert_same (actual{k}, expected{k}, roundings, scale);
    endfor
  catch failure
    sizes = cellfun (@(a) [" " mat2str(size (a)) merge(iscomplex (a), " complex ", " ") class(a)], args,
                     "UniformOutput", false);
    error ("%s of%s: %s", func2str (f), [sizes{:}], failure.message);
  end_try_catch
endfunction
