## The properties of a preconditioner.

function value = subsref (P, index)
  if (! strcmp (index(1).type, ".") || ! isfield (P.properties, index(1).subs))
    error ("gpu:invalid-input", "gpu_precond: apply it as P \\ r; its properties are %s",
           strjoin (fieldnames (P.properties)', ", "));
  endif
  value = subsref (P.properties, index);
endfunction
