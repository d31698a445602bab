Feature: TodoMVC in AngularJS

  Scenario: The browser's Back button undoes a filter
    Given I open "/todomvc/angularjs/"
    When I type "Read the manual" into "What needs to be done?"
    And I press Enter
    Then I should see "1 item left"
    When I click the "Completed" link
    Then I should not see "Read the manual"
    When I go back a page
    Then I should see "Read the manual"
