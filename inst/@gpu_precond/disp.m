## Show what a preconditioner is.

function text = disp (P)
  p = P.properties;
  lines = sprintf ("  gpu_precond \"%s\" of order %d\n", p.Kind, p.Order);
  if (strcmp (p.Kind, "amg"))
    lines = [lines, sprintf("    Levels:    %s\n", sprintf ("%d, ", p.Levels)(1:end-2))];
  endif
  if (p.BlockSize > 1)
    lines = [lines, sprintf("    BlockSize: %d\n", p.BlockSize)];
  endif
  if (strcmp (p.Kind, "ichol"))
    lines = [lines, sprintf("    Shift:     %g\n", p.Shift)];
  endif
  lines = [lines, sprintf("    Memory:    %.3g MB\n    SetupTime: %.3g s\n", p.Memory / 1e6, p.SetupTime)];
  if (nargout > 0)
    text = lines;
  else
    puts (lines);
  endif
endfunction
