<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-beliefscope-project">
    <comment>BeliefScope project</comment>
    <sub-class-of type="application/json"/>
    <icon name="beliefscope"/>
    <glob pattern="*.beliefscope"/>
  </mime-type>
</mime-info>
