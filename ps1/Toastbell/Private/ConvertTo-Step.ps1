function ConvertTo-Step($Step) {
    [pscustomobject] @{
        PSTypeName = 'Toastbell.Step'
        Name       = $Step.name
        Label      = $Step.label
        Target     = $Step.target
        Status     = $Step.status
        Changes    = [string[]] $Step.changes
        Notes      = [string[]] $Step.notes
        Diff       = $Step.diff
        Error      = $Step.error
        Fix        = $Step.fix
    }
}
