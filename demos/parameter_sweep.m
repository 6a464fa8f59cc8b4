## The mean temperature of a plate for each of several CONDUCTIVITIES of a strip across it, solved by
## WORKERS processes with a device each.  Needs Octave's parallel package; with netcellfun in place
## of parcellfun, the workers may be other machines.

function means = parameter_sweep (conductivities = logspace (-2, 2, 12),
                                  workers = max (gpuDeviceCount (), 2), side = 256)
  pkg load parallel;
  ## One job for each worker, so that each selects its device once.
  shares = arrayfun (@(k) k:workers:numel (conductivities), 1:workers, "UniformOutput", false);
  values = cellfun (@(share) conductivities(share), shares, "UniformOutput", false);
  results = parcellfun (workers, @sweep_on_device, num2cell (1:workers), values, {side},
                        "UniformOutput", false, "VerboseLevel", 0);
  means([shares{:}]) = [results{:}];
  if (nargout == 0)
    printf ("Conductivity %8.3g: mean temperature %.5f\n", [conductivities; means]);
    clear means;
  endif
endfunction
