function ConvertTo-Check($Check) {
    [pscustomobject] @{
        PSTypeName = 'Toastbell.Check'
        Id         = $Check.id
        Status     = $Check.status
        Message    = $Check.message
        Fix        = $Check.fix
        Repairable = [bool] $Check.repairable
    }
}
