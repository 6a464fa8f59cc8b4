## The error that calling F raises.

function failure = error_of (f)
  try
    f ();
  catch failure
    return;
  end_try_catch
  error ("%s raised no error", func2str (f));
endfunction
